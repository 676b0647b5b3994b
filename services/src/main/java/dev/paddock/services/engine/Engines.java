package dev.paddock.services.engine;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.Run;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.process.ProcessId;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Which engines are there to do the work. */
public final class Engines {
    /**
     * @param own whether it is this process's
     * @param work the subjects whose runs it holds
     */
    public record EngineStatus(
            EngineRole role, String host, long pid, Instant seenAt, boolean alive, boolean own, Set<Subject> work) {
        public boolean attends(Run run) {
            return alive
                    && (role.kind() == EngineRole.Mode.COMMAND
                            ? work.contains(run.subject())
                            : role.worksOn(run.target()));
        }
    }

    private final Store store;

    public Engines(Store store) {
        this.store = store;
    }

    /** The living first. */
    public List<EngineStatus> list() {
        ProcessId self = ProcessId.current();
        return store.read(tx -> new EngineTable(tx)
                .all().stream()
                        .map(engine -> new EngineStatus(
                                engine.role(),
                                engine.process().host(),
                                engine.process().pid(),
                                engine.seenAt(),
                                engine.aliveAt(tx.now()),
                                engine.process().equals(self)
                                        && engine.role().computer().equals(store.localTarget()),
                                new LeaseTable(tx)
                                        .ownedBy(engine.id()).stream()
                                                .map(Lease::subject)
                                                .collect(Collectors.toSet())))
                        .sorted(Comparator.comparing(engine -> !engine.alive()))
                        .toList());
    }
}
