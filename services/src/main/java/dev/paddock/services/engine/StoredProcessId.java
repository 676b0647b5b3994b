package dev.paddock.services.engine;

import dev.paddock.services.db.JsonColumn;
import dev.paddock.services.io.process.ProcessId;

/** The JSON in which the store keeps a {@link ProcessId}. Its keys are released, and never change. */
record StoredProcessId(String host, long pid, String start) {
    static final JsonColumn<ProcessId> COLUMN =
            new JsonColumn<>("process", StoredProcessId.class, StoredProcessId::of, StoredProcessId::value);

    static StoredProcessId of(ProcessId value) {
        return new StoredProcessId(value.host(), value.pid(), value.start());
    }

    ProcessId value() {
        return new ProcessId(host, pid, start);
    }
}
