package dev.paddock.views.context;

import dev.paddock.styles.Tone;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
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

        private Notice(Tone tone, String text, String details) {
            this.details = details;
            this.tone = tone;
            this.text = text;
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
    }

    /** @param consequences what will happen, a line for each thing */
    public record Question(String title, List<String> consequences, String yes, String no, Runnable onYes) {}

    private final ObservableList<Notice> notices = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<@Nullable Question> question = new ReadOnlyObjectWrapper<>();

    public void tell(Tone tone, String text) {
        add(new Notice(tone, text, ""));
    }

    public void defect(String text, String details) {
        add(new Notice(Tone.DANGER, text, details));
    }

    /** A defect that keeps recurring is shown once. */
    private void add(Notice notice) {
        if (notices.stream().noneMatch(shown -> !shown.details.isEmpty() && shown.text.equals(notice.text))) {
            if (notices.size() == MAX_NOTICES) {
                notices.removeFirst();
            }
            notices.add(notice);
        }
    }

    public void error(String text) {
        tell(Tone.DANGER, text);
    }

    public void dismiss(Notice notice) {
        notices.remove(notice);
    }

    public void ask(Question asked) {
        question.set(asked);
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
