package dev.paddock.services.overview;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.overview.Attention;
import dev.paddock.model.overview.Overview;
import dev.paddock.model.overview.StageDurations;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.monitoring.MonitoredTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.setup.Clusters;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** The workspace at a glance. */
public record Overviews(Store store, UnattendedWork unattended, Clusters clusters, String actor) {
    public static final Topic DISMISSALS = new Topic("dismissals");

    private static final int FAILURES = 50;
    private static final int RATING_CHANGES = 6;
    private static final Duration RECENT = Duration.ofDays(1);

    /** From the store alone. */
    public Overview read() {
        return store.read(tx -> {
            List<SubmissionState> active = new SubmissionSearch(tx).active();
            StageDurations durations =
                    active.stream().anyMatch(state -> state.openRun().isPresent())
                            ? new OverviewQueries(tx).durations()
                            : new StageDurations(List.of());
            Set<SubmissionId> stalled = Set.copyOf(unattended.among(active));
            return new Overview(
                    Attention.withAlerts(
                            Stream.concat(
                                            active.stream(),
                                            new SubmissionSearch(tx)
                                                    .failures(FAILURES).stream()
                                                            .filter(failed -> failed.nextRun()
                                                                    .isEmpty()))
                                    .flatMap(state ->
                                            Attention.of(state, stalled.contains(state.id()), durations, tx.now())
                                                    .stream())
                                    .toList(),
                            new AlertTable(tx).open(),
                            active),
                    active.stream()
                            .filter(state -> state.nextRun().isPresent())
                            .map(state -> durations.pipeline(state, tx.now()))
                            .toList(),
                    (int) active.stream()
                            .filter(state ->
                                    state.serving() && !state.submission().notAnswering())
                            .count(),
                    new MonitoredTable(tx)
                            .watchedByTarget().values().stream()
                                    .mapToInt(Long::intValue)
                                    .sum(),
                    gpus(tx),
                    new OverviewQueries(tx).ratingChanges(tx.now().minus(RECENT), RATING_CHANGES),
                    new DismissalTable(tx).all());
        });
    }

    /** Takes a card off the whole team's overview until its trouble comes back, or puts it back. Nothing else changes. */
    public void dismiss(Attention item, boolean dismissed) {
        store.update(tx -> {
            new DismissalTable(tx).set(item.key(), dismissed);
            new EventTable(tx)
                    .add(
                            actor,
                            dismissed ? "card dismissed" : "card restored",
                            item.target(),
                            item.subject() + ": " + item.title());
        });
    }

    /** Asks every cluster. One that does not answer is passed over, since the header says so. */
    public List<Attention> orphanedGpus() {
        return store.read(tx -> new TargetTable(tx).all()).stream()
                .gather(Gatherers.mapConcurrent(4, target -> {
                    try {
                        return Attention.of(clusters.report(target.name()));
                    } catch (StageException e) {
                        return Optional.<Attention>empty();
                    }
                }))
                .flatMap(Optional::stream)
                .toList();
    }

    private static List<Overview.GpuUse> gpus(Transaction tx) {
        var held = new TreeMap<>(new GpuTable(tx).heldByTarget());
        held.values().removeIf(gpus -> gpus == 0);
        new TargetTable(tx).all().forEach(target -> held.putIfAbsent(target.name(), 0));
        return held.entrySet().stream()
                .map(use -> new Overview.GpuUse(
                        use.getKey(),
                        use.getValue(),
                        new TargetTable(tx)
                                .find(use.getKey())
                                .flatMap(target -> target.optionalNumber(TargetField.MAX_GPUS))
                                .orElse(null)))
                .toList();
    }
}
