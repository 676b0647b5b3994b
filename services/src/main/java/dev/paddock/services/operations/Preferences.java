package dev.paddock.services.operations;

import dev.paddock.services.store.Store;
import java.util.Optional;

/** Small choices that the window remembers. */
public record Preferences(Store store) {
    public Optional<String> get(String name) {
        return store.read(tx -> tx.workspace().preference(name));
    }

    public void set(String name, String value) {
        store.update(tx -> tx.workspace().setPreference(name, value));
    }
}
