package dev.paddock.views.context;

import dev.paddock.styles.Tone;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** What view models want to tell or ask the user. The shell shows it. */
public final class Messages {
    private static final int MAX_NOTICES = 3;

    /** A class rather than a record, because two notices with the same words are still two. */
    public static final class Notice {
        private final Tone tone;
        private final String text;
        private final String details;
        private final @Nullable Offer offer;

        private Notice(Tone tone, String text, String details, @Nullable Offer offer) {
            this.tone = tone;
            this.text = text;
            this.details = details;
            this.offer = offer;
        }

        public Tone tone() {
            return tone;
        }

        public String text() {
            return text;
        }

        /** For a report of a defect; otherwise empty. */
        public String details() {
            return details;
        }

        public Optional<Offer> offer() {
            return Optional.ofNullable(offer);
        }
    }

    /** A button on a notice. */
    public record Offer(String title, Runnable action) {}

    /**
     * @param consequences what will happen, a line for each thing
     * @param destructive whether a stray key must not be able to say yes
     * @param reason what the user types for the history; null if none is kept
     */
    public record Question(
            String title,
            List<String> consequences,
            String yes,
            String no,
            Runnable onYes,
            boolean destructive,
            @Nullable StringProperty reason) {
        public Question(String title, List<String> consequences, String yes, String no, Runnable onYes) {
            this(title, consequences, yes, no, onYes, true, null);
        }

        /** @param onYes gets the reason, which may be empty */
        public static Question withReason(
                String title, List<String> consequences, String yes, boolean destructive, Consumer<String> onYes) {
            var reason = new SimpleStringProperty("");
            return new Question(
                    title,
                    consequences,
                    yes,
                    "Go back",
                    () -> onYes.accept(reason.get().strip()),
                    destructive,
                    reason);
        }
    }

    private final ObservableList<Notice> notices = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<@Nullable Question> question = new ReadOnlyObjectWrapper<>();

    public void tell(Tone tone, String text) {
        add(new Notice(tone, text, "", null));
    }

    /** Tells of a success, with a button for what may come next. */
    public void offer(String text, String button, Runnable action) {
        add(new Notice(Tone.SUCCESS, text, "", new Offer(button, action)));
    }

    public void defect(String text, String details) {
        add(new Notice(Tone.DANGER, text, details, null));
    }

    /** A defect that keeps recurring is shown once. */
    private void add(Notice notice) {
        if (notices.stream().noneMatch(shown -> !shown.details.isEmpty() && shown.text.equals(notice.text))) {
            notices.add(notice);
            if (notices.size() > MAX_NOTICES) {
                // Good news never pushes an error out.
                notices.remove(notices.stream()
                        .filter(shown -> shown.tone != Tone.DANGER)
                        .findFirst()
                        .orElse(notices.getFirst()));
            }
        }
    }

    public void error(String text) {
        tell(Tone.DANGER, text);
    }

    public void dismiss(Notice notice) {
        notices.remove(notice);
    }

    /** A question that is being read is never replaced by a later one. */
    public void ask(Question asked) {
        if (question.get() == null) {
            question.set(asked);
        }
    }

    /** Asks first if any of these forms would lose what has been typed. */
    public void beforeDiscarding(List<String> forms, Runnable leave) {
        if (forms.isEmpty()) {
            leave.run();
        } else {
            ask(new Question(
                    "Discard the changes?",
                    forms.stream()
                            .map(form -> "What you typed for " + form + " has not been saved")
                            .toList(),
                    "Discard",
                    "Keep editing",
                    leave));
        }
    }

    public void answer(boolean yes) {
        Question asked = question.get();
        question.set(null);
        if (yes && asked != null) {
            asked.onYes().run();
        }
    }

    public ObservableList<Notice> notices() {
        return notices;
    }

    public ReadOnlyObjectProperty<@Nullable Question> question() {
        return question.getReadOnlyProperty();
    }
}
