package dev.paddock.services.overview;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.history.Activity;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.ProcessId;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Who has done what, and which engines are there to do the work. */
public final class Team {
    /** @param own whether it is this process's */
    public record EngineStatus(
            EngineRole role,
            String host,
            long pid,
            Instant seenAt,
            boolean alive,
            boolean own,
            Set<SubmissionId> work) {
        boolean attends(SubmissionState state) {
            return alive
                    && (role.kind() == EngineRole.Mode.COMMAND
                            ? work.contains(state.id())
                            : role.worksOn(state.submission().target()));
        }
    }

    /** @param stalls whether no other engine would take its open run over */
    public record LeftBehind(SubmissionState state, boolean stalls) {}

    /** @param policies the targets whose policy no other engine would carry out */
    public record Closing(List<LeftBehind> submissions, List<String> policies) {}

    private final Store store;

    public Team(Store store) {
        this.store = store;
    }

    /** The newest first. */
    public List<Activity> activity(Activity.Filter filter, int limit) {
        return store.read(tx -> tx.activity().latest(filter, limit));
    }

    public SafeFiles.Content activityCsv(Activity.Filter filter) {
        List<Activity> all = activity(filter, Integer.MAX_VALUE);
        return out -> {
            CsvRows.write(out, Activity.FIELDS.toArray());
            for (Activity entry : all) {
                CsvRows.write(out, entry.fields().values().toArray());
            }
        };
    }

    /** The living first. */
    public List<EngineStatus> engines() {
        ProcessId self = ProcessId.current();
        return store.read(tx -> tx.engines().all().stream()
                .map(engine -> new EngineStatus(
                        engine.role(),
                        engine.process().host(),
                        engine.process().pid(),
                        engine.seenAt(),
                        engine.aliveAt(tx.now()),
                        engine.process().equals(self)
                                && engine.role().computer().equals(store.localTarget()),
                        tx.engines().workOf(engine.id())))
                .sorted(Comparator.comparing(engine -> !engine.alive()))
                .toList());
    }

    /** Those of {@code states} that have open work and no living engine to do it. */
    public List<SubmissionId> unattended(List<SubmissionState> states) {
        List<EngineStatus> engines = engines();
        return states.stream()
                .filter(state -> stalls(state, engines))
                .map(SubmissionState::id)
                .toList();
    }

    /** What would stall, or would keep running on this computer, if this process ended now. */
    public Closing closing() {
        List<EngineStatus> others =
                engines().stream().filter(engine -> !engine.own()).toList();
        return store.read(tx -> {
            List<String> targets = Stream.concat(
                            Stream.of(store.localTarget()),
                            tx.targets().all().stream().map(ClusterSettings::name))
                    .toList();
            Predicate<String> watched = target -> others.stream()
                    .anyMatch(engine -> engine.alive()
                            && engine.role().kind() != EngineRole.Mode.COMMAND
                            && engine.role().worksOn(target));
            return new Closing(
                    tx.search().active().stream()
                            .filter(state -> targets.contains(state.submission().target()))
                            .map(state -> new LeftBehind(state, stalls(state, others)))
                            .filter(left -> left.stalls()
                                    || (left.state().serving()
                                            && (!left.state().submission().onCluster()
                                                    || !watched.test(left.state()
                                                            .submission()
                                                            .target()))))
                            .toList(),
                    targets.stream()
                            .filter(target -> tx.policies().of(target).enabled() && !watched.test(target))
                            .toList());
        });
    }

    /** How many alerts the webhook has yet to accept. */
    public int unsentAlerts() {
        return store.read(tx -> tx.alerts().waiting());
    }

    private static boolean stalls(SubmissionState state, List<EngineStatus> engines) {
        return state.nextRun().isPresent()
                && !state.submission().target().equals(Submission.SAMPLE)
                && engines.stream().noneMatch(engine -> engine.attends(state));
    }
}
