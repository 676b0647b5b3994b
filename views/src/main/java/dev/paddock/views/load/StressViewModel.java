package dev.paddock.views.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.load.LoadTests;
import dev.paddock.services.load.StressRounds;
import dev.paddock.styles.Tone;
import dev.paddock.views.chart.ChartsViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** A submission's rounds. The newest is shown as it grows, until the user picks an earlier one. */
final class StressViewModel {

    private record Read(SubmissionId id, RoundHeading heading, RoundReport report) {}

    final ChartsViewModel charts;
    private static final Duration CURRENT = Duration.ofMinutes(10);

    private final ViewContext context;
    private final LoadTests loadTests;
    private final StressRounds stressRounds;
    private final ObservableValue<@Nullable SubmissionState> state;
    private final Live<List<RoundReport>> live;
    private final ObservableList<RoundReport> rounds = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<@Nullable RoundReport> shown = new ReadOnlyObjectWrapper<>();
    private final ObservableMap<SubmissionId, Subscription> sending = FXCollections.observableHashMap();
    private @Nullable Integer pinnedRound;

    /** The shown submission's rounds as they were last read, so that a change to one does not cost reading all. */
    private volatile List<Read> known = List.of();

    StressViewModel(
            ViewContext context,
            LoadTests loadTests,
            StressRounds stressRounds,
            ObservableValue<@Nullable SubmissionState> state) {
        this.loadTests = loadTests;
        this.stressRounds = stressRounds;
        this.context = context;
        this.state = state;
        this.live = Live.following(
                context, state.map(SubmissionState::id), Topic.STRESS_ROUNDS, List.of(), this::read, this::accept);
        charts = new ChartsViewModel(
                context,
                shown.map(RoundReport::charts),
                state.flatMap(now -> shown.map(round -> now.id() + "-round-" + round.number())));
    }

    ObservableList<RoundReport> rounds() {
        return rounds;
    }

    ReadOnlyObjectProperty<@Nullable RoundReport> shown() {
        return shown.getReadOnlyProperty();
    }

    /** Whether the round is recent enough to take room from the log. In trouble, the log needs all of it. */
    ObservableValue<Boolean> current() {
        return state.flatMap(now -> shown.map(RoundReport::lastSent)
                        .map(sent -> now.problem().isEmpty()
                                && sent.plus(CURRENT).isAfter(context.now().getValue())))
                .orElse(false);
    }

    void show(RoundReport round) {
        pinnedRound = round.number() == rounds.size() ? null : round.number();
        shown.set(round);
    }

    ObservableValue<Boolean> canRun() {
        return state.map(SubmissionState::serving).orElse(false);
    }

    /** Whether a round started here is under way for the shown submission. */
    ObservableValue<Boolean> running() {
        return Bindings.createBooleanBinding(
                () -> state.getValue() != null
                        && sending.containsKey(state.getValue().id()),
                state,
                sending);
    }

    void runRound() {
        SubmissionId id = requireNonNull(state.getValue()).id();
        pinnedRound = null;
        sending.put(
                id,
                context.tasks()
                        .run(
                                () -> loadTests.stress(
                                        id, loadTests.stressPlan(id).load(), _ -> {}),
                                round -> {
                                    sending.remove(id);
                                    context.messages()
                                            .tell(
                                                    round.failed() == 0 ? Tone.SUCCESS : Tone.DANGER,
                                                    id + ", round " + round.number() + ": " + round.describe());
                                },
                                failure -> {
                                    sending.remove(id);
                                    context.messages().error(failure);
                                }));
    }

    void stopRound() {
        Optional.ofNullable(sending.remove(requireNonNull(state.getValue()).id()))
                .ifPresent(Subscription::unsubscribe);
    }

    Live<?> live() {
        return live;
    }

    private List<RoundReport> read(SubmissionId id) {
        List<Read> before = known;
        List<Read> now = stressRounds.roundHeadings(id).stream()
                .map(heading -> before.stream()
                        .filter(old -> old.id.equals(id)
                                && old.heading.number() == heading.number()
                                && (heading.ended()
                                        ? old.heading.equals(heading)
                                        : !RoundReport.outgrown(old.heading.sent(), heading.sent())))
                        .findFirst()
                        .orElseGet(() ->
                                new Read(id, heading, RoundReport.of(stressRounds.stressRound(id, heading.number())))))
                .toList();
        known = now;
        return now.stream().map(Read::report).toList();
    }

    private void accept(List<RoundReport> latest) {
        Integer pinned = latest.isEmpty() ? null : pinnedRound;
        if (!latest.equals(rounds)) {
            rounds.setAll(latest);
        }
        pinnedRound = pinned;
        shown.set(latest.isEmpty() ? null : latest.get(requireNonNullElse(pinned, latest.size()) - 1));
    }
}
