package dev.paddock.views.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.OverlayCharts;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.load.Profiles;
import dev.paddock.services.submission.Actions;
import dev.paddock.views.chart.ChartsViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.FormViewModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The shown submission's profile: measured, under way, or as its page reports. */
final class ProfileViewModel {
    final FormViewModel<ProfilePlan> form;
    final ChartsViewModel charts;

    /** Requests a second, as typed. */
    final StringProperty rate = new SimpleStringProperty("10");

    private final ViewContext context;
    private final Profiles profiles;
    private final Actions actions;
    private final ObservableValue<@Nullable SubmissionState> state;
    private final ObjectProperty<@Nullable Profile> profile = new SimpleObjectProperty<>();
    private final Live<Optional<Profile>> live;

    ProfileViewModel(
            ViewContext context, Profiles profiles, Actions actions, ObservableValue<@Nullable SubmissionState> state) {
        this.profiles = profiles;
        this.actions = actions;
        this.context = context;
        this.state = state;
        live = Live.following(
                context,
                state.map(SubmissionState::id),
                Topic.STATE,
                Optional.empty(),
                profiles::shown,
                found -> profile.set(found.orElse(null)));
        form = new FormViewModel<>(
                context, ProfilePlan.FIELDS, values -> ProfilePlan.read(values, LoadPlan.BUDGET_SECONDS));
        charts = new ChartsViewModel(
                context,
                profile.map(shown -> List.of(OverlayCharts.throughput(Map.of("profile", shown)))),
                state.map(shown -> shown.id().toString()));
    }

    ObservableValue<List<ProfilePoint>> points() {
        return profile.map(Profile::points).orElse(List.of());
    }

    ObservableValue<String> summary() {
        return state.flatMap(shown -> shown.hasOpen(Profile.RUN)
                        ? new SimpleStringProperty(shown.latest(Profile.RUN)
                                .flatMap(Run::currentStage)
                                .map(StageRun::progress)
                                .map(progress -> "Profiling " + progress.describe())
                                .orElse("Queued. It waits for scoring and battles that would disturb it."))
                        : profile.map(known -> (shown.profile().isEmpty() ? "Unfinished. " : "") + known.describe()))
                .orElse("");
    }

    /** Why the last attempt failed, and what the figures must be read with. */
    ObservableValue<String> warnings() {
        return state.flatMap(shown -> profile.map(Profile::warnings)
                        .orElse(List.of())
                        .map(warnings -> Stream.concat(
                                        shown.latest(Profile.RUN).map(Run::problem).map(Problem::toString).stream(),
                                        warnings.stream())
                                .limit(2)
                                .collect(joining("\n"))))
                .orElse("");
    }

    /** What {@link #rate} takes. */
    ObservableValue<String> need() {
        return rate.flatMap(text -> profile.map(known -> {
                    try {
                        return known.describeNeed(Double.parseDouble(text));
                    } catch (NumberFormatException | BadInputException e) {
                        return "Type a number of requests a second.";
                    }
                }))
                .orElse("");
    }

    ObservableValue<Boolean> underWay() {
        return state.map(shown -> shown.hasOpen(Profile.RUN)).orElse(false);
    }

    ObservableValue<Boolean> canStart() {
        return state.map(SubmissionState::serving).orElse(false);
    }

    void start() {
        SubmissionId id = requireNonNull(state.getValue()).id();
        Map<String, String> values = form.values();
        context.perform(() -> profiles.start(id, values), () -> {});
    }

    void stop() {
        SubmissionId id = requireNonNull(state.getValue()).id();
        context.perform(() -> actions.stopFollowUps(Profile.RUN, List.of(id)), () -> {});
    }

    Live<?> live() {
        return live;
    }
}
