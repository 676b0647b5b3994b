package dev.paddock.views.shell;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.operations.Operations;
import dev.paddock.services.operations.Submitter;
import dev.paddock.services.operations.Team;
import dev.paddock.styles.Theme;
import dev.paddock.views.activity.ActivityViewModel;
import dev.paddock.views.activity.EnginesViewModel;
import dev.paddock.views.arena.ArenaViewModel;
import dev.paddock.views.arena.JudgeViewModel;
import dev.paddock.views.chat.ChatViewModel;
import dev.paddock.views.cluster.ClusterViewModel;
import dev.paddock.views.compare.CompareViewModel;
import dev.paddock.views.configuration.ConfigurationViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.detail.ActionsViewModel;
import dev.paddock.views.detail.DetailViewModel;
import dev.paddock.views.evaluators.EvaluatorsViewModel;
import dev.paddock.views.history.HistoryViewModel;
import dev.paddock.views.leaderboard.ImportsViewModel;
import dev.paddock.views.leaderboard.LeaderboardViewModel;
import dev.paddock.views.leaderboard.StandingViewModel;
import dev.paddock.views.load.LoadViewModel;
import dev.paddock.views.logs.LogViewModel;
import dev.paddock.views.manifest.ManifestViewModel;
import dev.paddock.views.pages.PagesViewModel;
import dev.paddock.views.policy.PolicyViewModel;
import dev.paddock.views.profile.ProfileViewModel;
import dev.paddock.views.safety.SafetyViewModel;
import dev.paddock.views.settings.SettingsViewModel;
import dev.paddock.views.stress.StressViewModel;
import dev.paddock.views.submissions.SubmissionsViewModel;
import dev.paddock.views.submit.SubmitViewModel;
import dev.paddock.views.targets.TargetsViewModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The window as a whole: it makes the screens' view models, and owns the form, the theme and closing. */
public final class ShellViewModel {
    private static final String THEME = "theme";

    final SubmissionsViewModel submissions;
    final DetailViewModel detail;
    final ActionsViewModel actions;
    final LogViewModel log;
    final StressViewModel stress;
    final ConfigurationViewModel configuration;
    final ChatViewModel chat;
    final ManifestViewModel manifest;
    final HistoryViewModel history;
    final SafetyViewModel safety;
    final ProfileViewModel profile;
    final LoadViewModel load;
    final CompareViewModel compare;
    final PagesViewModel pages;
    final LeaderboardViewModel leaderboard;
    final StandingViewModel standing;
    final ImportsViewModel imports;
    final ArenaViewModel arena;
    final JudgeViewModel judge;
    final EvaluatorsViewModel evaluators;
    final PolicyViewModel policy;
    final TargetsViewModel targets;
    final ClusterViewModel cluster;
    final SettingsViewModel settings;
    final ActivityViewModel activity;
    final EnginesViewModel engines;
    final ObjectProperty<Screen> screen = new SimpleObjectProperty<>(Screen.SUBMISSIONS);

    final ObjectProperty<SettingsPage> settingsPage = new SimpleObjectProperty<>(SettingsPage.TARGETS);

    private final ViewContext context;
    private final ReadOnlyObjectWrapper<@Nullable SubmitViewModel> form = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Theme> theme;
    private final ReadOnlyStringWrapper workload = new ReadOnlyStringWrapper("");
    private final ReadOnlyBooleanWrapper starterChosen = new ReadOnlyBooleanWrapper();

    public ShellViewModel(ViewContext context, Theme theme) {
        this.context = context;
        this.theme = new ReadOnlyObjectWrapper<>(theme);
        submissions = new SubmissionsViewModel(context);
        detail = new DetailViewModel(context, submissions.selected());
        actions = new ActionsViewModel(context, detail.states(), this::openForm);
        ObservableValue<@Nullable SubmissionId> shown = detail.single().map(SubmissionState::id);
        log = new LogViewModel(context, detail.single());
        profile = new ProfileViewModel(context, detail.single());
        load = new LoadViewModel(context, screen.isEqualTo(Screen.LOAD));
        compare = new CompareViewModel(context, screen.isEqualTo(Screen.COMPARE));
        pages = new PagesViewModel(context, this::open);
        stress = new StressViewModel(context, detail.single());
        configuration = new ConfigurationViewModel(context, detail.single());
        chat = new ChatViewModel(context, detail.single());
        history = new HistoryViewModel(context, shown);
        manifest = new ManifestViewModel(context, shown);
        targets = new TargetsViewModel(context);
        cluster = new ClusterViewModel(context, targets.current(), screen.map(Screen.CLUSTER::equals));
        settings = new SettingsViewModel(context, targets);
        activity = new ActivityViewModel(context, screen.isEqualTo(Screen.ACTIVITY));
        engines = new EnginesViewModel(context);
        safety = new SafetyViewModel(context, detail.single());
        ObservableValue<Boolean> onLeaderboard = screen.isEqualTo(Screen.LEADERBOARD);
        leaderboard = new LeaderboardViewModel(context, onLeaderboard);
        standing = new StandingViewModel(context, leaderboard);
        imports = new ImportsViewModel(context, onLeaderboard, leaderboard.pool()::set);
        arena = new ArenaViewModel(context);
        judge = new JudgeViewModel(context, screen.isEqualTo(Screen.ARENA));
        evaluators = new EvaluatorsViewModel(context, screen.isEqualTo(Screen.SETTINGS));
        policy = new PolicyViewModel(
                context,
                targets.currentName(),
                screen.isEqualTo(Screen.SETTINGS).and(settingsPage.isEqualTo(SettingsPage.POLICY)));
        new Announcer(context).start();

        var active = new Live<List<SubmissionState>>(context.tasks(), states -> workload.set(describe(states)));
        active.show(context.queries()::active);
        context.changes().listen(_ -> active.refresh());
    }

    /** Reads the store, so call it before the JavaFX thread is involved. */
    public static Optional<Theme> savedTheme(Operations operations) {
        return operations.preferences().get(THEME).map(Theme::valueOf);
    }

    public void toggleTheme() {
        Theme next = theme.get().opposite();
        theme.set(next);
        context.perform(() -> context.operations().preferences().set(THEME, next.name()), () -> {});
    }

    public void open(SubmissionId id) {
        screen.set(Screen.SUBMISSIONS);
        submissions.reveal(id);
    }

    public void loadTestSelected() {
        load.aimAt(submissions.selected().get().getFirst());
        screen.set(Screen.LOAD);
    }

    public void compareSelected() {
        compare.open(submissions.selected().get());
        screen.set(Screen.COMPARE);
    }

    public void openSettings(SettingsPage page) {
        settingsPage.set(page);
        screen.set(Screen.SETTINGS);
    }

    public void addCluster() {
        openSettings(SettingsPage.TARGETS);
        settings.edit(null);
    }

    public void newSubmission() {
        openForm(null);
    }

    public void deployStarter() {
        starterChosen.set(true);
        Submitter submitter = context.operations().submitter();
        var _ = context.tasks()
                .run(
                        () -> submitter.submit(submitter.draft(Submitter.STARTER, Submission.LOCAL_TARGET)),
                        submissions::reveal,
                        failure -> {
                            starterChosen.set(false);
                            context.messages().error(failure);
                        });
    }

    /** Lists what would stall or be left running unwatched, and asks; with nothing of the kind, closes at once. */
    public void requestClose(Runnable close) {
        var _ = context.tasks()
                .run(
                        context.operations().team()::closing,
                        closing -> {
                            List<String> left = Stream.concat(
                                            closing.submissions().stream().map(ShellViewModel::leftBehind),
                                            closing.policies().stream()
                                                    .map(target -> "The deployment manager of " + target
                                                            + " pauses until Paddock starts again"))
                                    .toList();
                            if (left.isEmpty()) {
                                close.run();
                            } else {
                                context.messages()
                                        .ask(new Messages.Question(
                                                closing.submissions().stream().anyMatch(Team.LeftBehind::stalls)
                                                        ? "Close Paddock? No other engine can take this work over"
                                                        : "Close Paddock and leave these running?",
                                                left,
                                                "Close Paddock",
                                                "Go back",
                                                close));
                            }
                        },
                        _ -> close.run());
    }

    public ReadOnlyObjectProperty<@Nullable SubmitViewModel> form() {
        return form.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Theme> theme() {
        return theme.getReadOnlyProperty();
    }

    /** How many servers and runs there are, for the status bar. */
    public ReadOnlyStringProperty workload() {
        return workload.getReadOnlyProperty();
    }

    /** Guards against a double click making two submissions. */
    public ReadOnlyBooleanProperty starterChosen() {
        return starterChosen.getReadOnlyProperty();
    }

    public Messages messages() {
        return context.messages();
    }

    private void openForm(@Nullable Submission previous) {
        if (form.get() == null) {
            List<String> names = targets.names().getValue();
            String target = previous != null && names.contains(previous.target())
                    ? previous.target()
                    : requireNonNullElse(targets.currentName().getValue(), Submission.LOCAL_TARGET);
            form.set(new SubmitViewModel(context, previous, names, target, created -> {
                form.set(null);
                created.ifPresent(this::open);
            }));
        }
    }

    private static String describe(List<SubmissionState> active) {
        long serving = active.stream()
                .filter(state -> state.serving() && !state.submission().notAnswering())
                .count();
        return Units.count(serving, "model") + " serving · "
                + Units.count(
                        active.stream()
                                .filter(state -> state.nextRun().isPresent())
                                .count(),
                        "run") + " in progress";
    }

    private static String leftBehind(Team.LeftBehind left) {
        SubmissionState state = left.state();
        if (state.serving() && state.submission().notAnswering()) {
            return state.id() + " is not answering, and its server may still be running";
        }
        return state.serving()
                ? state.id() + " keeps serving at " + state.submission().endpoint()
                        + (!left.stalls() ? "" : "; measuring it waits until Paddock starts again")
                : state.id() + " waits at " + state.activity().orElse("its last stage")
                        + " until Paddock starts again; its job or server keeps running";
    }
}
