package dev.paddock.services.targets;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.services.db.JsonColumn;
import java.util.Map;

/** The JSON in which the store keeps {@link ClusterSettings}. Its keys are released, and never change. */
record StoredClusterSettings(String name, Map<String, String> values) {
    static final JsonColumn<ClusterSettings> COLUMN = new JsonColumn<>(
            "settings",
            StoredClusterSettings.class,
            settings -> new StoredClusterSettings(settings.name(), settings.values()),
            stored -> new ClusterSettings(stored.name, stored.values));
}
