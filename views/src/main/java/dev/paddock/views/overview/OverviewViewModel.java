package dev.paddock.views.overview;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.overview.Attention;
import dev.paddock.model.overview.Overview;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.services.overview.Overviews;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.submission.Actions;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.monitoring.AlertResponses;
import dev.paddock.views.monitoring.ServingBadges;
import dev.paddock.views.submission.ActionsViewModel;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The workspace at a glance. It is kept fresh on every screen, because the sidebar and the status bar show its counts. */
public final class OverviewViewModel {
    /** Time alone can make a run stuck. */
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private static final Duration CLUSTER_INTERVAL = Duration.ofMinutes(2);

    /** Where a remedy, or a click on a submission, leads. */
    public interface Navigation {
        void open(SubmissionId id);

        void resubmit(Submission previous);

        void openCluster(String target);

        void openEngines();

        void openLog(SubmissionId id);
    }

    final Live<Overview> live;

    private final ViewContext context;
    private final Overviews overviews;
    private final PageImports pages;
    private final Actions actions;
    private final Navigation navigation;
    final AlertResponses alerts;
    private final ObservableValue<Instant> coarseNow;

    private final ObjectProperty<Overview> overview = new SimpleObjectProperty<>(Overview.EMPTY);
    private final ObjectProperty<List<Attention>> orphans = new SimpleObjectProperty<>(List.of());
    private final ObservableValue<List<Attention>> everywhere =
            orphans.flatMap(found -> overview.map(read -> Stream.concat(read.attention().stream(), found.stream())
                    .sorted(Comparator.comparing(Attention::kind))
                    .toList()));

    final BooleanProperty showDismissed = new SimpleBooleanProperty();

    public OverviewViewModel(
            ViewContext context,
            Overviews overviews,
            PageImports pages,
            Actions actions,
            ObservableValue<Boolean> showing,
            Navigation navigation,
            AlertResponses alerts) {
        this.alerts = alerts;
        this.overviews = overviews;
        this.pages = pages;
        this.actions = actions;
        this.context = context;
        this.navigation = navigation;
        live = new Live<>(context.tasks(), overview::set);
        // Another screen's first frame need not wait for the counts.
        context.drawn().flatMap(drawn -> showing.map(shown -> drawn || shown)).subscribe(wanted -> {
            if (wanted) {
                live.show(overviews::read);
            }
        });
        context.changes()
                .on(
                        live::refresh,
                        Topic.STATE,
                        Topic.ENGINES,
                        Topic.TARGETS,
                        Alerts.TOPIC,
                        Fleet.MEMBERS,
                        Overviews.DISMISSALS);
        coarseNow = context.nowEvery(INTERVAL);
        context.every(INTERVAL, live::refresh);
        var clusters = new Live<List<Attention>>(context.tasks(), orphans::set);
        context.afterFirstFrame(() -> clusters.show(overviews::orphanedGpus));
        context.every(CLUSTER_INTERVAL, clusters::refresh);
        showing.subscribe((_, shown) -> {
            if (shown) {
                clusters.refresh();
            }
        });
    }

    /** On every target, the worst first, without what has been dismissed. */
    public ObservableValue<List<Attention>> attention() {
        return overview.flatMap(_ -> everywhere.map(
                all -> all.stream().filter(item -> !isDismissed(item)).toList()));
    }

    /** What the screen shows. */
    ObservableValue<List<Attention>> cards() {
        return showDismissed.flatMap(all -> context.scoped(all ? everywhere : attention(), Attention::target));
    }

    ObservableValue<Integer> dismissedCount() {
        return overview.flatMap(_ -> context.scoped(everywhere, Attention::target)
                .map(all -> (int) all.stream().filter(this::isDismissed).count()));
    }

    /** Trouble must not pass unseen because the header shows one target. Empty if there is none elsewhere. */
    ObservableValue<String> elsewhere() {
        return context.scope()
                .flatMap(_ -> attention()
                        .map(all -> all.stream()
                                .filter(item -> !context.inScope(item.target()))
                                .count()))
                .map(count -> count == 0 ? "" : Units.number(count) + " more on other targets");
    }

    void showAllTargets() {
        context.scope().set("");
    }

    ObservableValue<List<Overview.Pipeline>> pipelines() {
        return context.scoped(
                overview.map(Overview::pipelines),
                row -> row.state().submission().target());
    }

    ObservableValue<List<Overview.GpuUse>> gpus() {
        return context.scoped(overview.map(Overview::gpus), Overview.GpuUse::target);
    }

    ObservableValue<List<Overview.RatingChange>> ratings() {
        return context.scoped(overview.map(Overview::ratings), Overview.RatingChange::target);
    }

    /** Where it is, whose it is and how long it has lasted. */
    ObservableValue<String> caption(Attention item) {
        return coarseNow.map(now -> Stream.of(
                        item.subject().equals(item.target()) ? "" : "on " + item.target(),
                        requireNonNullElse(item.owner(), ""),
                        item.since()
                                .map(since -> since.isAfter(now.minusSeconds(60))
                                        ? "just now"
                                        : "for " + Units.age(since, now))
                                .orElse(""))
                .filter(part -> !part.isEmpty())
                .collect(joining(" · ")));
    }

    boolean isDismissed(Attention item) {
        return overview.get().dismissed().contains(item.key());
    }

    void toggleDismissed(Attention item) {
        boolean dismiss = !isDismissed(item);
        context.perform(() -> overviews.dismiss(item, dismiss), () -> {
            if (dismiss) {
                context.messages()
                        .offer(
                                "Dismissed " + item.subject() + " for the whole team.",
                                "Undo",
                                () -> context.perform(() -> overviews.dismiss(item, false), () -> {}));
            }
        });
    }

    /** The log of the worst alert or, with none, of the worst failure. */
    public void openWorstLog() {
        List<Attention> withLogs = attention().getValue().stream()
                .filter(OverviewViewModel::hasLog)
                .toList();
        Stream.concat(withLogs.stream().filter(item -> item.alert() != null), withLogs.stream())
                .findFirst()
                .ifPresentOrElse(
                        this::openLog,
                        () -> context.messages().tell(Tone.NEUTRAL, "No alert or failure has a log to show."));
    }

    static boolean hasLog(Attention item) {
        return item.state() != null
                || (item.alert() != null && item.alert().scope().deployment().isPresent());
    }

    void openLog(Attention item) {
        if (item.state() != null) {
            navigation.openLog(item.state().id());
        } else {
            alerts.openLog(requireNonNull(item.alert()));
        }
    }

    public ObservableValue<String> workload() {
        return overview.map(now -> Units.count(now.serving(), "model") + " serving · "
                + (now.watched() == 0 ? "" : Units.number(now.watched()) + " watched · ")
                + Units.count(now.pipelines().size(), "run") + " in progress");
    }

    /** Whether there is nothing to show but what submissions would bring. */
    public ObservableValue<Boolean> blank() {
        return overview.map(now -> now.watched() == 0 && now.attention().isEmpty());
    }

    ObservableValue<Overview> overview() {
        return overview;
    }

    static Badge badge(Attention item) {
        return switch (item.kind()) {
            case CRITICAL_ALERT, ALERT ->
                ServingBadges.of(requireNonNull(item.alert()).rule());
            case NOT_ANSWERING, TEARDOWN_UNCONFIRMED, ORPHANED_GPUS ->
                new Badge(Icon.WARNING, item.kind().title(), Tone.DANGER);
            case FAILED -> new Badge(Icon.FAILED, item.kind().title(), Tone.DANGER);
            case BLOCKED -> new Badge(Icon.BLOCKED, item.kind().title(), Tone.WARNING);
            case NO_ENGINE, STUCK -> new Badge(Icon.WAITING, item.kind().title(), Tone.WARNING);
        };
    }

    void open(SubmissionId id) {
        navigation.open(id);
    }

    void open(Attention item) {
        if (item.state() == null && item.alert() != null) {
            alerts.open(item.alert());
        } else if (item.state() == null) {
            navigation.openCluster(item.target());
        } else {
            navigation.open(item.state().id());
        }
    }

    void remedy(Attention item) {
        if (item.state() == null && item.alert() != null) {
            alerts.remedy(item.alert());
            return;
        }
        switch (item.remedy()) {
            case REACTIVATE -> act(item, Action.REACTIVATE);
            case RETRY -> act(item, Action.RETRY);
            case CANCEL -> act(item, Action.CANCEL);
            case RESUBMIT -> navigation.resubmit(requireNonNull(item.state()).submission());
            case CLEAN_UP -> navigation.openCluster(item.target());
            default -> navigation.openEngines();
        }
    }

    private void act(Attention item, Action action) {
        SubmissionState state = requireNonNull(item.state());
        if (action.on(state) instanceof Action.Refused refused) {
            context.messages().tell(Tone.WARNING, refused.problem().toString());
        } else {
            new ActionsViewModel(
                            context,
                            pages,
                            actions,
                            alerts.dialogs(),
                            new SimpleObjectProperty<>(List.of(state)),
                            navigation::resubmit)
                    .perform(action);
        }
    }
}
