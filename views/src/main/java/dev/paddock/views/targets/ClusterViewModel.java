package dev.paddock.views.targets;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.submission.Status;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.setup.Clusters;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The chosen cluster's report, read every few seconds while the screen is showing. */
final class ClusterViewModel {
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    private final ViewContext context;
    private final Clusters clusters;
    private final ObservableValue<@Nullable String> cluster;
    private final ObservableValue<Boolean> showing;
    private final ObservableValue<Instant> now;
    private final ReadOnlyObjectWrapper<@Nullable ClusterReport> report = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper cleaning = new ReadOnlyBooleanWrapper();
    private final Live<ClusterReport> live;

    ClusterViewModel(
            ViewContext context,
            Clusters clusters,
            ObservableValue<@Nullable String> cluster,
            ObservableValue<Boolean> showing) {
        this.context = context;
        this.clusters = clusters;
        this.cluster = cluster;
        this.showing = showing;
        now = context.nowWhile(showing);
        live = new Live<>(context.tasks(), report::set);
        cluster.subscribe(_ -> {
            report.set(null);
            follow();
        });
        showing.subscribe((_, _) -> follow());
        context.every(INTERVAL, live::refresh);
    }

    ObservableValue<Boolean> isCluster() {
        return cluster.map(_ -> true).orElse(false);
    }

    /** The last one that could be read, which stays when a later read fails. */
    ReadOnlyObjectProperty<@Nullable ClusterReport> report() {
        return report.getReadOnlyProperty();
    }

    Live<?> live() {
        return live;
    }

    ObservableValue<Instant> now() {
        return now;
    }

    ObservableValue<String> age() {
        return report.flatMap(shown -> now.map(time -> "Read " + Units.ago(shown.seenAt(), time)))
                .orElse("");
    }

    /** What the figures leave out, or that they are old; empty if neither. */
    ObservableValue<String> caveats() {
        return report.flatMap(shown -> live.error()
                        .map(error -> Stream.concat(
                                        Stream.of("These figures could not be refreshed. " + error)
                                                .filter(_ -> !error.isEmpty()),
                                        shown.gaps().stream())
                                .collect(joining("\n"))))
                .orElse("");
    }

    ReadOnlyBooleanProperty cleaning() {
        return cleaning.getReadOnlyProperty();
    }

    static Badge health(ClusterReport.Service service) {
        if (service.flagged()) {
            return new Badge(Icon.WARNING, service.health(), Tone.DANGER);
        }
        return service.submission().status() == Status.DEPLOYED
                ? new Badge(Icon.DONE, service.health(), Tone.SUCCESS)
                : new Badge(Icon.RUNNING, service.health(), Tone.ACCENT);
    }

    /** @param chosen none for all of them */
    void cleanUp(List<Inventory.Resource> chosen) {
        ClusterReport shown = report.get();
        if (shown == null || shown.orphans().isEmpty() || cleaning.get()) {
            return;
        }
        List<Inventory.Resource> orphans = List.copyOf(chosen.isEmpty() ? shown.orphans() : chosen);
        context.messages()
                .ask(Messages.Question.withReason(
                        "Delete " + Units.count(orphans.size(), "orphan") + " on " + shown.target() + "?",
                        orphans.stream().map(Inventory.Resource::deletion).toList(),
                        "Delete",
                        true,
                        reason -> clean(shown.target(), orphans, reason)));
    }

    private void clean(String target, List<Inventory.Resource> orphans, String reason) {
        cleaning.set(true);
        BiConsumer<Tone, String> finish = (tone, text) -> {
            cleaning.set(false);
            context.messages().tell(tone, text);
            live.refresh();
        };
        var _ = context.tasks()
                .run(
                        () -> {
                            var removed = new ArrayList<Inventory.Resource>();
                            clusters.clean(target, orphans, reason, removed::add);
                            return removed.size();
                        },
                        count -> finish.accept(
                                Tone.SUCCESS, "Removed " + Units.count(count, "orphan") + " from " + target + "."),
                        failure -> finish.accept(Tone.DANGER, failure));
    }

    private void follow() {
        String name = cluster.getValue();
        live.show(name == null || !showing.getValue() ? null : () -> clusters.report(name));
    }
}
