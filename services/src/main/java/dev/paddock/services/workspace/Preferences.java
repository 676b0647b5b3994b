package dev.paddock.services.workspace;

import dev.paddock.services.db.Store;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.io.Json;
import java.util.Map;

/** What the window remembers, for each computer. */
public record Preferences(Store store) {
    private record Stored(Map<String, String> values) {}

    public Map<String, String> read() {
        return store.read(tx -> new WorkspaceTable(tx).preference(key()))
                .map(json -> Json.read(json, Stored.class).values())
                .orElse(Map.of());
    }

    public void save(Map<String, String> values) {
        if (store.whyReadOnly().isPresent()) {
            return;
        }
        store.update(tx ->
                new WorkspaceTable(tx).setPreference(key(), Json.write(new Stored(values), store.secrets()::redact)));
    }

    private String key() {
        return "window " + store.localTarget();
    }
}
