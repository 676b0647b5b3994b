package dev.paddock.views.submission;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.Chat;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** A conversation with the shown submission. Each submission's is kept for as long as the window is open. */
final class ChatViewModel {
    /**
     * @param note how a reply came about; empty for the user's own message
     * @param candidates the best first; empty unless there was a choice
     */
    record Line(boolean fromUser, String text, String note, List<Reply.Scored> candidates) {}

    /** The settings that can be tried here. */
    static final List<String> SAMPLING = List.of(
            "temperature",
            "top_p",
            "top_k",
            "min_p",
            "presence_penalty",
            "frequency_penalty",
            "repetition_penalty",
            "best_of");

    private record SetAside(List<Line> lines, String draft) {}

    private record TimedReply(Reply reply, Duration took) {}

    private final ViewContext context;
    private final Chat chat;
    private final ObservableValue<@Nullable SubmissionState> state;
    private final Map<SubmissionId, SetAside> setAside = new HashMap<>();
    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final StringProperty botName =
            new SimpleStringProperty(Conversation.plain().botName());
    private final StringProperty memory =
            new SimpleStringProperty(Conversation.plain().memory());
    private final StringProperty draft = new SimpleStringProperty("");

    private final ObservableMap<String, String> tried = FXCollections.observableHashMap();
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private final ObjectProperty<@Nullable Subscription> request = new SimpleObjectProperty<>();

    ChatViewModel(ViewContext context, Chat chat, ObservableValue<@Nullable SubmissionState> state) {
        this.chat = chat;
        this.context = context;
        this.state = state;
        state.map(SubmissionState::id).subscribe((before, now) -> {
            stop();
            if (before != null && !(lines.isEmpty() && draft.get().isEmpty())) {
                setAside.put(before, new SetAside(List.copyOf(lines), draft.get()));
            }
            SetAside resumed = requireNonNullElse(setAside.remove(now), new SetAside(List.of(), ""));
            lines.setAll(resumed.lines());
            tried.clear();
            draft.set(resumed.draft());
            error.set("");
        });
    }

    void send() {
        SubmissionState shown = state.getValue();
        if (shown == null || request.get() != null || draft.get().isBlank()) {
            return;
        }
        lines.add(new Line(true, draft.get().strip(), "", List.of()));
        draft.set("");
        error.set("");
        Conversation conversation = conversation();
        Map<String, Object> changes = changes();
        String trial = tried.entrySet().stream()
                .map(entry -> " · " + entry.getKey() + " " + entry.getValue())
                .sorted()
                .collect(Collectors.joining());
        request.set(context.tasks()
                .run(
                        () -> {
                            Instant start = context.clock().instant();
                            return new TimedReply(
                                    chat.chat(shown.id(), conversation, changes),
                                    Duration.between(start, context.clock().instant()));
                        },
                        timed -> {
                            request.set(null);
                            lines.add(new Line(
                                    false,
                                    timed.reply().text(),
                                    Units.duration(timed.took()) + " · "
                                            + timed.reply().describe() + trial,
                                    timed.reply().candidates().size() > 1
                                            ? timed.reply().candidates()
                                            : List.of()));
                        },
                        failure -> {
                            stop();
                            error.set(failure);
                        }));
    }

    /** Gives up on the reply, and puts the unanswered message back for another try. */
    void stop() {
        Subscription pending = request.get();
        if (pending != null) {
            pending.unsubscribe();
            request.set(null);
            String unanswered = lines.removeLast().text();
            draft.set(draft.get().isBlank() ? unanswered : unanswered + " " + draft.get());
        }
    }

    void clear() {
        stop();
        lines.clear();
        error.set("");
    }

    ObservableList<Line> lines() {
        return lines;
    }

    StringProperty botName() {
        return botName;
    }

    StringProperty memory() {
        return memory;
    }

    StringProperty draft() {
        return draft;
    }

    ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    ObservableValue<Boolean> waiting() {
        return request.isNotNull();
    }

    ObservableValue<Boolean> available() {
        return state.map(SubmissionState::serving).orElse(false);
    }

    /** What is typed for a setting; empty while the submission's own holds. */
    ObservableValue<String> tried(String key) {
        return Bindings.valueAt(tried, key).orElse("");
    }

    void trySetting(String key, String text) {
        if (text.isBlank()) {
            tried.remove(key);
        } else {
            tried.put(key, text);
        }
    }

    /** The submission's own value of a setting. Only the repetition penalty can be absent. */
    ObservableValue<String> usual(String key) {
        return state.map(shown -> String.valueOf(shown.submission()
                        .spec()
                        .generationParams()
                        .toDocument()
                        .getOrDefault(key, 1.0)))
                .orElse("");
    }

    ObservableValue<Boolean> canSave() {
        return Bindings.isNotEmpty(tried);
    }

    /** Hands the shown submission and the settings that were tried to the form. */
    void save(BiConsumer<Submission, Map<String, Object>> form) {
        Optional.ofNullable(state.getValue()).ifPresent(shown -> form.accept(shown.submission(), changes()));
    }

    private Map<String, Object> changes() {
        return tried.isEmpty() ? Map.of() : Map.of("generation_params", Map.copyOf(tried));
    }

    private Conversation conversation() {
        Conversation conversation = Conversation.opening(botName.get(), memory.get());
        for (Line line : lines) {
            conversation =
                    conversation.with(line.fromUser() ? conversation.userName() : conversation.botName(), line.text());
        }
        return conversation;
    }
}
