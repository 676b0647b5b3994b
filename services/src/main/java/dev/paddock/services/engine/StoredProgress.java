package dev.paddock.services.engine;

import dev.paddock.model.engine.Progress;
import dev.paddock.services.db.JsonColumn;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Progress}. Its keys are released, and never change. */
record StoredProgress(
        long done, long total, Progress.Unit unit, @Nullable String step) {
    static final JsonColumn<Progress> COLUMN =
            new JsonColumn<>("progress", StoredProgress.class, StoredProgress::of, StoredProgress::value);

    static StoredProgress of(Progress value) {
        return new StoredProgress(value.done(), value.total(), value.unit(), value.step());
    }

    Progress value() {
        return new Progress(done, total, unit, step);
    }
}
