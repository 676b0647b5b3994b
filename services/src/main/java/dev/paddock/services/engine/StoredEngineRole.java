package dev.paddock.services.engine;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.services.db.JsonColumn;

/** The JSON in which the store keeps an {@link EngineRole}. Its keys are released, and never change. */
record StoredEngineRole(EngineRole.Mode kind, String user, String computer, boolean clusters) {
    static final JsonColumn<EngineRole> COLUMN =
            new JsonColumn<>("role", StoredEngineRole.class, StoredEngineRole::of, StoredEngineRole::value);

    static StoredEngineRole of(EngineRole value) {
        return new StoredEngineRole(value.kind(), value.user(), value.computer(), value.clusters());
    }

    EngineRole value() {
        return new EngineRole(kind, user, computer, clusters);
    }
}
