package dev.paddock.services.operations;

import dev.paddock.model.submission.Submission;
import dev.paddock.services.store.Store;
import java.util.Optional;

/** Small choices that the window remembers, for each computer. */
public record Preferences(Store store) {
    public Optional<String> get(String name) {
        return store.read(tx -> tx.workspace().preference(key(name)));
    }

    public void set(String name, String value) {
        store.update(tx -> tx.workspace().setPreference(key(name), value));
    }

    private String key(String name) {
        return store.localTarget().equals(Submission.LOCAL_TARGET) ? name : name + " " + store.localTarget();
    }
}
