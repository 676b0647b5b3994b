package dev.paddock.views.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.Services;
import dev.paddock.services.submission.Submitter;
import dev.paddock.styles.Theme;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Once;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.endpoint.EndpointActions;
import dev.paddock.views.endpoint.EndpointsViewModel;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.history.EnginesViewModel;
import dev.paddock.views.load.CompareViewModel;
import dev.paddock.views.load.LoadViewModel;
import dev.paddock.views.monitoring.AlertAnnouncer;
import dev.paddock.views.monitoring.MonitoringViews;
import dev.paddock.views.monitoring.ServingNavigation;
import dev.paddock.views.overview.HandoverViewModel;
import dev.paddock.views.overview.OverviewViewModel;
import dev.paddock.views.pages.PagesViewModel;
import dev.paddock.views.rating.LeaderboardPage;
import dev.paddock.views.submission.ActionsViewModel;
import dev.paddock.views.submission.AnnotationActions;
import dev.paddock.views.submission.DetailViewModel;
import dev.paddock.views.submission.ExportsViewModel;
import dev.paddock.views.submission.SubmissionPage;
import dev.paddock.views.submission.SubmissionsViewModel;
import dev.paddock.views.submission.submit.SubmitViewModel;
import dev.paddock.views.sweep.SweepsViewModel;
import dev.paddock.views.targets.ConnectionsViewModel;
import dev.paddock.views.targets.SettingsViewModel;
import dev.paddock.views.targets.TargetsViewModel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The window as a whole: what its screens share, the navigation between them, the form and the theme. */
public final class ShellViewModel implements OverviewViewModel.Navigation, ServingNavigation {
    final ViewContext context;

    /** For the wiring of screens, which gives each view model those that it uses. */
    final Services services;

    final boolean sample;
    final IntegerProperty arrivals = new SimpleIntegerProperty();
    final ObjectProperty<Screen> screen;
    final ObjectProperty<LeaderboardPage> leaderboardPage = new SimpleObjectProperty<>(LeaderboardPage.SELECTED_MODEL);
    final ObjectProperty<SettingsPage> settingsPage = new SimpleObjectProperty<>(SettingsPage.TARGETS);

    /** Null to follow the system. */
    final ObjectProperty<@Nullable Theme> chosenTheme;

    final Dialogs dialogs;
    final MonitoringViews monitoring;
    final OverviewViewModel overview;
    final SubmissionsViewModel submissions;
    final DetailViewModel detail;
    final ActionsViewModel actions;
    final AnnotationActions annotations;
    final ExportsViewModel exports;
    final PagesViewModel pages;
    final TargetsViewModel targets;
    final ConnectionsViewModel connections;
    final EnginesViewModel engines;
    final Supplier<LoadViewModel> load;
    final Supplier<CompareViewModel> compare;

    final Supplier<SweepsViewModel> sweeps;

    final Supplier<EndpointActions> endpoints;

    /** Who may meet in the Arena. */
    final ObjectProperty<Contestants> contestants = new SimpleObjectProperty<>(Contestants.ALL);

    final Supplier<SettingsViewModel> settings;

    private final ObservableValue<Theme> theme;
    private final ReadOnlyObjectWrapper<@Nullable SubmitViewModel> form = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper starting = new ReadOnlyBooleanWrapper();

    public ShellViewModel(ViewContext context, Services services, Screen first, boolean sample) {
        this.sample = sample;
        this.services = services;
        this.context = context;
        screen = new SimpleObjectProperty<>(first);
        chosenTheme = context.remembered().choice("theme", Theme.class, null);
        theme = context.desktop().theme().flatMap(chosenTheme::orElse);
        submissions = new SubmissionsViewModel(context, services.submissions());
        dialogs = new Dialogs(context);
        monitoring = new MonitoringViews(
                context,
                services,
                dialogs,
                this,
                screen.map(shown -> shown.section == Screen.Section.SERVING),
                screen.map(shown -> shown == Screen.SERVING || shown == Screen.OVERVIEW));
        overview = new OverviewViewModel(
                context,
                services.overviews(),
                services.pages(),
                services.actions(),
                showing(Screen.OVERVIEW),
                this,
                monitoring.responses);
        detail = new DetailViewModel(context, services.submissions(), submissions.selected(), submissions::listed);
        actions = new ActionsViewModel(
                context, services.pages(), services.actions(), dialogs, detail.states(), this::resubmit);
        annotations = new AnnotationActions(services.annotations(), dialogs, detail);
        exports = new ExportsViewModel(
                context,
                services.rounds(),
                services.loadExports(),
                services.pages(),
                services.exports(),
                detail.states());
        pages = new PagesViewModel(context, services.pages(), this::open);
        targets = new TargetsViewModel(context, services.targets());
        connections = new ConnectionsViewModel(context, services.clusters(), targets);
        engines = new EnginesViewModel(context, services.engines());
        load = new Once<>(() -> new LoadViewModel(
                context, services.submissions(), services.loadExports(), services.loadTests(), showing(Screen.LOAD)));
        compare = new Once<>(() -> new CompareViewModel(
                context,
                services.submissions(),
                services.rounds(),
                services.loadExports(),
                services.loadTests(),
                showing(Screen.COMPARE)));
        sweeps = new Once<>(() -> new SweepsViewModel(
                context,
                services.sweeps(),
                services.loadTests(),
                dialogs,
                showing(Screen.SWEEPS),
                () -> screen.set(Screen.SWEEPS)));
        endpoints = new Once<>(() -> new EndpointActions(
                context,
                services.endpoints(),
                dialogs,
                new EndpointsViewModel(context, services.endpoints(), showing(Screen.ENDPOINTS))));
        settings =
                new Once<>(() -> new SettingsViewModel(context, services.targets(), services.targetChecks(), targets));
        new Announcer(context, services.history()).start();
        AlertAnnouncer.start(context, services.alerts());
    }

    PaletteViewModel palette(List<Command> commands) {
        return new PaletteViewModel(context, services.submissions(), commands, this::open);
    }

    public ObservableValue<Theme> theme() {
        return theme;
    }

    public void requestClose() {
        context.messages()
                .beforeDiscarding(context.drafts().unsaved(), new Closing(context, services.unattended())::request);
    }

    @Override
    public void open(SubmissionId id) {
        goTo(Screen.SUBMISSIONS);
        submissions.reveal(id);
    }

    @Override
    public void openLog(SubmissionId id) {
        open(id);
        detail.page.set(SubmissionPage.LOGS);
    }

    void openLine(LogMatch match) {
        openLog(match.submission());
        detail.log.line.set(match);
    }

    HandoverViewModel handover() {
        return new HandoverViewModel(context, services.handovers());
    }

    void rollBack() {
        goTo(Screen.ENDPOINTS);
        endpoints.get().rollBackLatest();
    }

    void openManual() {
        context.perform(context.desktop()::openManual, () -> {});
    }

    @Override
    public void resubmit(Submission previous) {
        openForm(previous);
    }

    @Override
    public void openCluster(String target) {
        targets.choose(target);
        screen.set(Screen.CLUSTER);
    }

    @Override
    public void openEngines() {
        screen.set(Screen.ACTIVITY);
    }

    @Override
    public void openDeployment(DeploymentKey key, ServingNavigation.DeploymentPage page, @Nullable Instant moment) {
        monitoring.reveal(key, page, moment);
        openServing();
    }

    @Override
    public void openServing() {
        goTo(Screen.SERVING);
    }

    @Override
    public void openTarget(String name) {
        openSettings(SettingsPage.TARGETS);
        settings.get().edit(name);
    }

    @Override
    public void loadTest(DeploymentSummary deployment) {
        Optional.ofNullable(deployment.owner())
                .ifPresentOrElse(
                        owner -> load.get().aimAt(owner.id()), () -> load.get().aimAt(deployment.key()));
        screen.set(Screen.LOAD);
    }

    ObservableValue<Boolean> showing(Screen which) {
        return screen.map(shown -> shown == which);
    }

    /** Also when it is on that screen already, where a pane may be filling the window. */
    void goTo(Screen wanted) {
        screen.set(wanted);
        arrivals.set(arrivals.get() + 1);
    }

    void toggleTheme() {
        chosenTheme.set(theme.getValue().opposite());
    }

    void loadTestSelected() {
        load.get().aimAt(submissions.selected().get().getFirst());
        screen.set(Screen.LOAD);
    }

    void compareSelected() {
        compare(submissions.selected().get());
    }

    /** Opens the form for a version with these changes, on the same server. */
    void resubmitSharing(Submission previous, Map<String, Object> changes) {
        openForm(previous);
        Optional.ofNullable(form.get()).ifPresent(opened -> {
            opened.prefill(changes);
            requireNonNull(opened.resubmission).share.set(true);
        });
    }

    void sweepSelected() {
        sweeps.get().plan(submissions.selected().get().getFirst());
    }

    void battle(Contestants chosen) {
        contestants.set(chosen);
        screen.set(Screen.ARENA);
    }

    void battleSelected() {
        battle(Contestants.of(submissions.selected().get()));
    }

    void compare(List<SubmissionId> ids) {
        compare.get().open(ids);
        screen.set(Screen.COMPARE);
    }

    void openSettings(SettingsPage page) {
        settingsPage.set(page);
        screen.set(Screen.SETTINGS);
    }

    void addCluster() {
        openSettings(SettingsPage.TARGETS);
        settings.get().edit(null);
    }

    void newEndpoint() {
        screen.set(Screen.ENDPOINTS);
        endpoints.get().create();
    }

    void newSubmission() {
        openForm(null);
    }

    void deployStarter() {
        start(
                () -> services.submitter().submit(services.submitter().draft(Submitter.STARTER, TargetId.LOCAL)),
                this::open);
    }

    void openSample() {
        start(
                () -> {
                    context.desktop().openSample();
                    return true;
                },
                _ -> starting.set(false));
    }

    ReadOnlyObjectProperty<@Nullable SubmitViewModel> form() {
        return form.getReadOnlyProperty();
    }

    /** Guards against a double click making two submissions, or two samples. */
    ReadOnlyBooleanProperty starting() {
        return starting.getReadOnlyProperty();
    }

    private <T> void start(Supplier<T> work, Consumer<T> then) {
        starting.set(true);
        var _ = context.tasks().run(work, then, failure -> {
            starting.set(false);
            context.messages().error(failure);
        });
    }

    private void openForm(@Nullable Submission previous) {
        if (sample) {
            context.messages().tell(Tone.WARNING, TargetId.SAMPLE.readOnly().toString());
        } else if (form.get() == null) {
            List<String> names = targets.names().getValue();
            String target = previous != null && names.contains(previous.target())
                    ? previous.target()
                    : requireNonNullElse(targets.currentName().getValue(), TargetId.LOCAL);
            form.set(new SubmitViewModel(
                    context,
                    services.submitter(),
                    services.resubmissions(),
                    services.sizes(),
                    previous,
                    names,
                    target,
                    created -> {
                        form.set(null);
                        created.ifPresent(this::open);
                    }));
        }
    }
}
