package dev.paddock.views.submission;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.submission.Actions;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.deployment.ScaleViewModel;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What can be done to the selected submissions. An action reaches only those that allow it. */
public final class ActionsViewModel {
    private final ViewContext context;
    private final PageImports pages;
    private final Actions actions;
    private final ObservableValue<List<SubmissionState>> selected;
    private final Consumer<Submission> openResubmitForm;
    private final ReadOnlyObjectWrapper<@Nullable ScaleViewModel> scaling = new ReadOnlyObjectWrapper<>();

    public ActionsViewModel(
            ViewContext context,
            PageImports pages,
            Actions actions,
            ObservableValue<List<SubmissionState>> selected,
            Consumer<Submission> openResubmitForm) {
        this.pages = pages;
        this.actions = actions;
        this.context = context;
        this.selected = selected;
        this.openResubmitForm = openResubmitForm;
    }

    public ObservableValue<Boolean> allows(Action action) {
        return selected.map(states -> states.stream().anyMatch(action::allowedOn));
    }

    public ObservableValue<Boolean> canResubmit() {
        return selected.map(
                states -> states.size() == 1 && states.getFirst().submission().resubmittable());
    }

    ObservableValue<Boolean> canRemove() {
        return selected.map(states -> !states.isEmpty()
                && states.stream().allMatch(state -> state.submission().imported()));
    }

    /** Removes the records of imported pages, after asking. */
    public void remove() {
        List<SubmissionId> ids =
                selected.getValue().stream().map(SubmissionState::id).toList();
        context.attempt(
                () -> pages.consequencesOfRemoving(ids),
                lines -> context.messages()
                        .ask(new Messages.Question(
                                "Remove "
                                        + (ids.size() == 1 ? ids.getFirst() : Units.count(ids.size(), "imported page"))
                                        + "?",
                                lines,
                                "Remove",
                                "Go back",
                                () -> context.perform(() -> pages.remove(ids), () -> {}))));
    }

    public void resubmit() {
        if (canResubmit().getValue()) {
            Submission previous = selected.getValue().getFirst().submission();
            previous.assumptions().ifPresent(warning -> context.messages().tell(Tone.WARNING, warning));
            openResubmitForm.accept(previous);
        }
    }

    /** Null unless one submission is selected, and it is serving. */
    public ObservableValue<@Nullable String> endpoint() {
        return selected.map(states -> states.size() == 1 && states.getFirst().serving()
                ? states.getFirst().submission().endpoint()
                : null);
    }

    public ObservableValue<Boolean> canScale() {
        return selected.map(states -> states.size() == 1
                && states.getFirst().serving()
                && !states.getFirst().readOnly()
                && states.getFirst().submission().onCluster());
    }

    public void scale() {
        scaling.set(new ScaleViewModel(
                context, actions, selected.getValue().getFirst().submission(), () -> scaling.set(null)));
    }

    /** Null unless the user is choosing a number of replicas. */
    public ReadOnlyObjectProperty<@Nullable ScaleViewModel> scaling() {
        return scaling.getReadOnlyProperty();
    }

    /** Asks first if the action stops anything, naming the target and everything that it touches. */
    public void perform(Action action) {
        Map<Boolean, List<SubmissionState>> byAllowed =
                selected.getValue().stream().collect(Collectors.partitioningBy(action::allowedOn));
        List<SubmissionState> reached = requireNonNull(byAllowed.get(true));
        List<SubmissionId> ids = reached.stream().map(SubmissionState::id).toList();
        Runnable apply = () -> context.attempt(
                () -> actions.apply(action, ids, null),
                needless -> needless.forEach(why -> context.messages().tell(Tone.NEUTRAL, why)));
        if (!action.stops()) {
            apply.run();
            return;
        }
        String title = action.title() + " " + (ids.size() == 1 ? ids.getFirst() : Units.count(ids.size(), "submission"))
                + " on "
                + reached.stream()
                        .map(state -> state.submission().target())
                        .distinct()
                        .collect(joining(" and ")) + "?";
        List<String> skipped = requireNonNull(byAllowed.get(false)).stream()
                .map(state -> "Skips " + state.id() + " (" + Badge.of(state).word() + ")")
                .toList();
        context.attempt(
                () -> actions.consequences(action, ids),
                lines -> context.messages()
                        .ask(new Messages.Question(
                                title,
                                Stream.concat(lines.stream(), skipped.stream()).toList(),
                                action == Action.CANCEL ? "Cancel the run" : action.title(),
                                "Go back",
                                apply)));
    }
}
