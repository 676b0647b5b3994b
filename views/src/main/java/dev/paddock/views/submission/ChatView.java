package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Widgets;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.collections.ListChangeListener;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Chat tab. */
final class ChatView extends HBox {
    private static final double BUBBLE_WIDTH = 640;

    ChatView(ChatViewModel model, BiConsumer<Submission, Map<String, Object>> saveAsVersion) {
        VBox transcript = withId("transcript", styled(new VBox(), "transcript"));
        model.lines().addListener((ListChangeListener<ChatViewModel.Line>) _ -> transcript
                .getChildren()
                .setAll(model.lines().stream().map(ChatView::bubble).toList()));
        ScrollPane scroll = scrolling(transcript);
        transcript.heightProperty().subscribe(_ -> scroll.setVvalue(1));
        Node empty = Placeholder.message(
                Icon.CHAT,
                "Chat",
                label(model.available()
                        .map(available -> available
                                ? "Replies go through this submission's formatter, parameters and best_of."
                                : "Chat opens while Paddock is serving this submission.")));
        var conversation = new VBox(
                growing(new StackPane(scroll, shownWhen(Bindings.isEmpty(model.lines()), empty))),
                shownWhen(model.error().isNotEmpty(), bar(wrapped(label(model.error(), "field-error")))),
                composer(model));
        getChildren().addAll(growing(conversation), settings(model, saveAsVersion));
    }

    private static Node composer(ChatViewModel model) {
        TextField message = withId("message", new TextField());
        message.setPromptText("Write a message and press Enter");
        message.setAccessibleText("Message");
        message.textProperty().bindBidirectional(model.draft());
        message.setOnAction(_ -> model.send());
        return enabledWhen(
                model.available(),
                bar(
                        growing(message),
                        shownWhen(model.waiting(), label("Waiting for the reply…", "muted")),
                        shownWhen(
                                model.waiting().map(waiting -> !waiting),
                                button("Send", Icon.SEND, model::send, Styles.ACCENT)),
                        shownWhen(model.waiting(), button("Stop", Icon.CANCELLED, model::stop))));
    }

    private static Node settings(ChatViewModel model, BiConsumer<Submission, Map<String, Object>> saveAsVersion) {
        var name = new TextField();
        name.textProperty().bindBidirectional(model.botName());
        var memory = new TextField();
        memory.textProperty().bindBidirectional(model.memory());
        List<VBox> sampling =
                ChatViewModel.SAMPLING.stream().map(key -> setting(model, key)).toList();
        ScrollPane panel = styled(
                scrolling(styled(
                        new VBox(
                                columns(
                                        10,
                                        List.of(1, 3),
                                        List.of(captioned("Bot name", name), captioned("Memory", memory))),
                                columns(10, List.of(1, 1, 1, 1), sampling.subList(0, 4)),
                                columns(10, List.of(1, 1, 1, 1), sampling.subList(4, 8)),
                                new HBox(
                                        8,
                                        button("New conversation", Icon.RETRY, model::clear),
                                        withId(
                                                "save-version",
                                                enabledWhen(
                                                        model.canSave(),
                                                        button(
                                                                "Save as a version…",
                                                                Icon.RESUBMIT,
                                                                () -> model.save(saveAsVersion)))))),
                        "pane-padding")),
                "side-panel");
        panel.setMinWidth(440);
        panel.setPrefWidth(440);
        return panel;
    }

    private static VBox setting(ChatViewModel model, String key) {
        TextField field = withId("try-" + key, new TextField());
        field.promptTextProperty().bind(model.usual(key));
        model.tried(key).subscribe(text -> {
            if (!text.equals(field.getText())
                    && !(text.isEmpty() && field.getText().isBlank())) {
                field.setText(text);
            }
        });
        field.textProperty().subscribe((_, text) -> model.trySetting(key, text));
        return captioned(key.replace("_penalty", ""), field);
    }

    private static Node bubble(ChatViewModel.Line line) {
        VBox box = Widgets.bubble(line.text().isEmpty() ? "(empty reply)" : line.text(), line.fromUser(), BUBBLE_WIDTH);
        if (!line.note().isEmpty()) {
            Label note = wrapped(label(line.note(), "muted", "bubble-note"));
            note.setMaxWidth(BUBBLE_WIDTH);
            box.getChildren().add(note);
        }
        if (!line.candidates().isEmpty()) {
            box.getChildren().add(candidates(line.candidates()));
        }

        return box;
    }

    private static Node candidates(List<Reply.Scored> candidates) {
        GridPane grid = styled(new GridPane(), "candidates");
        grid.setMaxWidth(BUBBLE_WIDTH);
        for (int i = 0; i < candidates.size(); i++) {
            Reply.Scored candidate = candidates.get(i);
            Label score = rigid(label(Units.fraction(candidate.score())));
            GridPane.setHalignment(score, HPos.RIGHT);
            GridPane.setValignment(score, VPos.TOP);
            Label text = copyable(wrapped(label(candidate.text().isEmpty() ? "(empty)" : candidate.text())));
            grid.addRow(
                    i,
                    i == 0 ? styled(score, "stage-title") : styled(score, "muted"),
                    i == 0 ? text : styled(text, "muted"));
        }
        return grid;
    }
}
