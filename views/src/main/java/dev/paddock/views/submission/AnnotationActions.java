package dev.paddock.views.submission;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.Tags;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.Annotations;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.util.List;
import java.util.Map;

/** Notes and tags for the selected submissions. */
public record AnnotationActions(Annotations annotations, Dialogs dialogs, DetailViewModel detail) {
    private static final FormField NOTE = FormField.of("note", "Note", Rule.TEXT, "What the next person should know.")
            .mandatory();
    private static final FormField TAGS =
            FormField.of("tags", "Tags", Rule.TEXT, "Words with spaces between them, such as canary team-a.");

    public void note() {
        List<SubmissionId> ids = ids();
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Add a note to " + subject(),
                        "It stays in the history, and appears in the handover.",
                        "Add the note"),
                List.of(NOTE),
                Map.of(),
                values -> values,
                values -> {
                    ids.forEach(id -> annotations.note(id, values.getOrDefault(NOTE.key(), "")));
                    return () -> {};
                });
    }

    /** Of several, it shows the tags that all have, and leaves their others alone. */
    public void tag() {
        List<SubmissionId> ids = ids();
        List<SubmissionState> states = detail.states().get();
        List<String> shared = states.getFirst().tags().stream()
                .filter(tag -> states.stream().allMatch(state -> state.tags().contains(tag)))
                .toList();
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Tags of " + subject(), "Filter the table by a tag with a word such as tag:canary.", "Save"),
                List.of(TAGS),
                Map.of(TAGS.key(), String.join(" ", shared)),
                values -> values,
                values -> {
                    annotations.tag(ids, Tags.parse(values.getOrDefault(TAGS.key(), "")), shared);
                    return () -> {};
                });
    }

    private List<SubmissionId> ids() {
        return detail.states().get().stream().map(SubmissionState::id).toList();
    }

    private String subject() {
        return ids().size() == 1 ? ids().getFirst().toString() : Units.count(ids().size(), "submission");
    }
}
