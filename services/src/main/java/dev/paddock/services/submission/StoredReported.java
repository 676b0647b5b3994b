package dev.paddock.services.submission;

import dev.paddock.model.submission.Reported;
import dev.paddock.services.db.JsonColumn;
import java.util.List;
import java.util.Map;

/** The JSON in which the store keeps a {@link Reported}. Its keys are released, and never change. */
record StoredReported(Map<String, String> fields, List<String> notes) {
    static final JsonColumn<Reported> COLUMN =
            new JsonColumn<>("page", StoredReported.class, StoredReported::of, StoredReported::value);

    static StoredReported of(Reported value) {
        return new StoredReported(value.fields(), value.notes());
    }

    Reported value() {
        return new Reported(fields, notes);
    }
}
