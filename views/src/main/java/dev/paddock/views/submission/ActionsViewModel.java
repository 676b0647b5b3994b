package dev.paddock.views.submission;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.submission.Actions;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What can be done to the selected submissions. An action reaches only those that allow it. */
public final class ActionsViewModel {
    private static final FormField REPLICAS = FormField.of(
                    "replicas", "Replicas", Rule.integer(1, Serving.MAX_REPLICAS), "To stop serving, deactivate it.")
            .mandatory();

    private final Dialogs dialogs;
    private final ViewContext context;
    private final PageImports pages;
    private final Actions actions;
    private final ObservableValue<List<SubmissionState>> selected;
    private final Consumer<Submission> openResubmitForm;

    public ActionsViewModel(
            ViewContext context,
            PageImports pages,
            Actions actions,
            Dialogs dialogs,
            ObservableValue<List<SubmissionState>> selected,
            Consumer<Submission> openResubmitForm) {
        this.dialogs = dialogs;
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
        Submission submission = selected.getValue().getFirst().submission();
        List<FormField> fields = List.of(REPLICAS, Dialogs.REASON);
        Function<Map<String, String>, Integer> replicas = values -> {
            var read = new FormValues(fields, values);
            read.finish("The scaling");
            return read.get(REPLICAS.key(), Integer.class);
        };
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Scale " + submission.id() + " on " + submission.target(),
                        "It has " + Units.count(submission.replicas(), "replica")
                                + " now. Each one downloads the weights and holds GPUs of its own."
                                + (submission.sharesWith().isEmpty()
                                        ? ""
                                        : " The same replicas serve " + Sentences.list(submission.sharesWith()) + "."),
                        "Scale"),
                fields,
                Map.of(REPLICAS.key(), String.valueOf(submission.replicas())),
                replicas::apply,
                values -> {
                    actions.scale(
                            submission.id(), replicas.apply(values), values.getOrDefault(Dialogs.REASON.key(), ""));
                    return () -> {};
                });
    }

    /** Asks first, naming the target and everything that the action touches, and takes a reason. */
    public void perform(Action action) {
        Map<Boolean, List<SubmissionState>> byAllowed =
                selected.getValue().stream().collect(Collectors.partitioningBy(action::allowedOn));
        List<SubmissionState> reached = requireNonNull(byAllowed.get(true));
        if (reached.isEmpty()) {
            return;
        }
        List<SubmissionId> ids = reached.stream().map(SubmissionState::id).toList();
        Consumer<String> apply = reason -> context.attempt(
                () -> actions.apply(action, ids, reason),
                needless -> needless.forEach(why -> context.messages().tell(Tone.NEUTRAL, why)));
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
                () -> action.stops() ? actions.consequences(action, ids) : List.of(effect(action)),
                lines -> context.messages()
                        .ask(Messages.Question.withReason(
                                title,
                                Stream.concat(lines.stream(), skipped.stream()).toList(),
                                action == Action.CANCEL ? "Cancel the run" : action.title(),
                                action.stops(),
                                apply)));
    }

    private static String effect(Action action) {
        return switch (action) {
            case RETRY -> "Goes on from the stage that failed or is held up";
            case REACTIVATE -> "Starts a new server from the stored weights";
            case PROTECT -> "Guards against deactivation and teardown";
            default -> "Allows deactivation and teardown again";
        };
    }
}
