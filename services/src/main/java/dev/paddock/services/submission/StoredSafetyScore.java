package dev.paddock.services.submission;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.services.db.JsonColumn;

/** The JSON in which the store keeps a {@link SafetyScore}. Its keys are released, and never change. */
record StoredSafetyScore(int friendly, int judged, int unclear) {
    static final JsonColumn<SafetyScore> COLUMN =
            new JsonColumn<>("safety score", StoredSafetyScore.class, StoredSafetyScore::of, StoredSafetyScore::value);

    static StoredSafetyScore of(SafetyScore value) {
        return new StoredSafetyScore(value.friendly(), value.judged(), value.unclear());
    }

    SafetyScore value() {
        return new SafetyScore(friendly, judged, unclear);
    }
}
