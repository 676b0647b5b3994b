package dev.paddock.services.overview;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.Engines;
import dev.paddock.services.monitoring.MonitoredTable;
import dev.paddock.services.policy.PolicyTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.TargetTable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What no engine would see to, now or once this process has ended. */
public final class UnattendedWork {

    /** @param stalls whether no other engine would take its open run over */
    public record LeftBehind(SubmissionState state, boolean stalls) {}

    /** @param policies the targets whose policy no other engine would carry out
     * @param watches the targets whose watched deployments no other engine would monitor
     */
    public record Closing(List<LeftBehind> submissions, List<String> policies, List<String> watches) {}

    private final Store store;

    public UnattendedWork(Store store) {
        this.store = store;
    }

    /** Those of {@code states} that have open work and no living engine to do it. */
    public List<SubmissionId> among(List<SubmissionState> states) {
        List<Engines.EngineStatus> engines = new Engines(store).list();
        return states.stream()
                .filter(state -> stalls(state, engines))
                .map(SubmissionState::id)
                .toList();
    }

    /** What would stall, or would keep running on this computer, if this process ended now. */
    public Closing closing() {
        List<Engines.EngineStatus> others = new Engines(store)
                .list().stream().filter(engine -> !engine.own()).toList();
        return store.read(tx -> {
            List<String> targets = Stream.concat(Stream.of(store.localTarget()), new TargetTable(tx).names().stream())
                    .toList();
            Predicate<String> watched = target -> others.stream()
                    .anyMatch(engine -> engine.alive()
                            && engine.role().kind() != EngineRole.Mode.COMMAND
                            && engine.role().worksOn(TargetId.parse(target)));
            return new Closing(
                    new SubmissionSearch(tx)
                            .active().stream()
                                    .filter(state ->
                                            targets.contains(state.submission().target()))
                                    .map(state -> new LeftBehind(state, stalls(state, others)))
                                    .filter(left -> left.stalls()
                                            || (left.state().serving()
                                                    && (!left.state()
                                                                    .submission()
                                                                    .onCluster()
                                                            || !watched.test(left.state()
                                                                    .submission()
                                                                    .target()))))
                                    .toList(),
                    targets.stream()
                            .filter(target -> tx.ifReadable(() -> new PolicyTable(tx)
                                                    .of(target)
                                                    .enabled())
                                            .orElse(false)
                                    && !watched.test(target))
                            .toList(),
                    targets.stream()
                            .filter(target ->
                                    new MonitoredTable(tx).watchedByTarget().containsKey(target)
                                            && !watched.test(target))
                            .toList());
        });
    }

    private static boolean stalls(SubmissionState state, List<Engines.EngineStatus> engines) {
        return state.nextRun()
                .filter(run -> run.target().kind() != TargetKind.SAMPLE
                        && engines.stream().noneMatch(engine -> engine.attends(run)))
                .isPresent();
    }
}
