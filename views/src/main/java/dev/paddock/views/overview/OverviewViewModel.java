package dev.paddock.views.overview;

import static java.util.Objects.requireNonNull;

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
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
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
    }

    final Live<Overview> live;

    private final ViewContext context;
    private final PageImports pages;
    private final Actions actions;
    private final Navigation navigation;
    final AlertResponses alerts;
    private final ObjectProperty<Overview> overview = new SimpleObjectProperty<>(Overview.EMPTY);
    private final ObjectProperty<List<Attention>> orphans = new SimpleObjectProperty<>(List.of());
    private final ObservableValue<List<Attention>> attention =
            orphans.flatMap(found -> overview.map(read -> Stream.concat(read.attention().stream(), found.stream())
                    .sorted(Comparator.comparing(Attention::kind))
                    .toList()));

    public OverviewViewModel(
            ViewContext context,
            Overviews overviews,
            PageImports pages,
            Actions actions,
            ObservableValue<Boolean> showing,
            Navigation navigation,
            AlertResponses alerts) {
        this.alerts = alerts;
        this.pages = pages;
        this.actions = actions;
        this.context = context;
        this.navigation = navigation;
        live = new Live<>(context.tasks(), overview::set);
        live.show(overviews::read);
        context.changes().on(live::refresh, Topic.STATE, Topic.ENGINES, Topic.TARGETS, Alerts.TOPIC, Fleet.MEMBERS);
        context.every(INTERVAL, live::refresh);
        var clusters = new Live<List<Attention>>(context.tasks(), orphans::set);
        clusters.show(overviews::orphanedGpus);
        context.every(CLUSTER_INTERVAL, clusters::refresh);
        showing.subscribe((_, shown) -> {
            if (shown) {
                clusters.refresh();
            }
        });
    }

    /** The worst first. */
    public ObservableValue<List<Attention>> attention() {
        return attention;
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

    String finish(Overview.Pipeline pipeline) {
        Duration left = pipeline.remaining();
        return left == null
                ? Units.MISSING
                : left.toMinutes() == 0 ? "any moment" : "in about " + Math.round(left.toSeconds() / 60.0) + " min";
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
                            context, pages, actions, new SimpleObjectProperty<>(List.of(state)), navigation::resubmit)
                    .perform(action);
        }
    }
}
