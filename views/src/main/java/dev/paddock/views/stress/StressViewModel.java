package dev.paddock.views.stress;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.latency.LatencyFigure;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.operations.Requests;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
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
public final class StressViewModel {

    private final ViewContext context;
    private final ObservableValue<@Nullable SubmissionState> state;
    private final Live<List<StressRound>> live;
    private final ObservableList<StressRound> rounds = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<@Nullable StressRound> shown = new ReadOnlyObjectWrapper<>();
    private final ObservableMap<SubmissionId, Subscription> sending = FXCollections.observableHashMap();
    private @Nullable Integer pinnedRound;

    public StressViewModel(ViewContext context, ObservableValue<@Nullable SubmissionState> state) {
        this.context = context;
        this.state = state;
        this.live = Live.following(
                context, state.map(SubmissionState::id), List.of(), context.queries()::stressRounds, this::accept);
    }

    public ObservableList<StressRound> rounds() {
        return rounds;
    }

    public ReadOnlyObjectProperty<@Nullable StressRound> shown() {
        return shown.getReadOnlyProperty();
    }

    public void show(StressRound round) {
        pinnedRound = round.number() == rounds.size() ? null : round.number();
        shown.set(round);
    }

    /** The tail first, because the table may be too short for every row. */
    public ObservableValue<List<LatencyFigure>> figures() {
        return shown.map(round -> LatencyFigure.of(round).reversed()).orElse(List.of());
    }

    /** The shown round's failures, those with the same cause on one line. */
    public ObservableValue<String> failures() {
        return shown.map(round -> round.samples().stream()
                        .filter(sample -> !sample.ok())
                        .collect(Collectors.groupingBy(
                                sample -> Units.word(sample.outcome()) + ": " + sample.error(),
                                LinkedHashMap::new,
                                Collectors.counting()))
                        .entrySet()
                        .stream()
                        .limit(3)
                        .map(cause -> cause.getValue() + " × " + cause.getKey())
                        .collect(joining("\n")))
                .orElse("");
    }

    public ObservableValue<Boolean> canRun() {
        return state.map(SubmissionState::serving).orElse(false);
    }

    /** Whether a round started here is under way for the shown submission. */
    public ObservableValue<Boolean> running() {
        return Bindings.createBooleanBinding(
                () -> state.getValue() != null
                        && sending.containsKey(state.getValue().id()),
                state,
                sending);
    }

    public void runRound() {
        SubmissionId id = requireNonNull(state.getValue()).id();
        Requests requests = context.operations().requests();
        pinnedRound = null;
        sending.put(
                id,
                context.tasks()
                        .run(
                                () -> requests.stress(id, requests.stressPlan(id), _ -> {}),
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

    public void stopRound() {
        Optional.ofNullable(sending.remove(requireNonNull(state.getValue()).id()))
                .ifPresent(Subscription::unsubscribe);
    }

    public Live<?> live() {
        return live;
    }

    private void accept(List<StressRound> latest) {
        Integer pinned = latest.isEmpty() ? null : pinnedRound;
        if (!latest.equals(rounds)) {
            rounds.setAll(latest);
        }
        pinnedRound = pinned;
        shown.set(latest.isEmpty() ? null : latest.get(requireNonNullElse(pinned, latest.size()) - 1));
    }
}
