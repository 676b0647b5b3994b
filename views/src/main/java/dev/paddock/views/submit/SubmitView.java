package dev.paddock.views.submit;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.Template;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Sheet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;

/** The form: fields on the left, and on the right the prompt that they give and what has changed. */
public final class SubmitView {
    private final SubmitViewModel model;

    private SubmitView(SubmitViewModel model) {
        this.model = model;
    }

    public static Sheet sheet(SubmitViewModel model) {
        var view = new SubmitView(model);
        TextField repo = view.input(SubmitViewModel.REPO, "owner/name on the Hugging Face Hub, or a folder");
        Button submit = withId("submit", button("Submit", Icon.START, model::submit, Styles.ACCENT));
        submit.setDefaultButton(true);
        submit.disableProperty().bind(model.submitting());
        var sheet = new Sheet(
                model.title(),
                new HBox(growing(scrolling(view.fields(repo))), view.sidePanel()),
                List.of(
                        withId("outlook", label(model.outlook(), "muted")),
                        spacer(),
                        button("Cancel", null, model::cancel),
                        submit),
                repo,
                model::cancel);
        sheet.setMaxSize(1240, 690);
        return sheet;
    }

    private Node fields(TextField repo) {
        var source = new HBox(8, growing(repo), button("Folder…", Icon.FOLDER, model::browse));
        TextArea stops = withId("stopping_words", styled(new TextArea(), "mono"));
        stops.textProperty().bindBidirectional(model.field(SubmitViewModel.STOPPING_WORDS));
        stops.setPrefRowCount(2);
        leaveOnTab(stops);
        return styled(
                new VBox(
                        field("Model", SubmitViewModel.REPO, source),
                        row(
                                text("Revision", "revision", "main"),
                                choice("Runtime", "runtime", model.runtimeChoices()),
                                choice("Quantization", "quantization", model.quantizationChoices())),
                        row(
                                text("Name", "model_name", "the id"),
                                text("Developer", "developer_uid", "your user name"),
                                text("GGUF file", "model_file", "only if there are several")),
                        label("Generation", "section-title"),
                        row(parameters("best_of", "temperature", "top_p", "top_k", "min_p")),
                        row(parameters(
                                "max_input_tokens", "max_output_tokens", "presence_penalty", "frequency_penalty")),
                        label("Formatter", "section-title"),
                        presets(),
                        row(template(Template.MEMORY), template(Template.PROMPT)),
                        row(template(Template.BOT), template(Template.USER)),
                        row(
                                template(Template.RESPONSE),
                                field(
                                        "stopping_words, one to a line; \\n is a line break",
                                        SubmitViewModel.STOPPING_WORDS,
                                        stops))),
                "pane-padding");
    }

    private Region template(Template part) {
        return field(part.key(), FormValues.path(part), styled(input(FormValues.path(part), ""), "mono"));
    }

    private Node presets() {
        var segments = new SegmentedButton();
        for (FormatPreset preset : FormatPreset.values()) {
            var button = new ToggleButton(preset.title());
            button.setOnAction(_ -> {
                model.usePreset(preset);
                button.setSelected(true);
            });
            model.preset().subscribe(current -> button.setSelected(current == preset));
            segments.getButtons().add(button);
        }
        var byMessage = new CheckBox("Truncate by whole messages");
        StringProperty value = model.field(SubmitViewModel.BY_MESSAGE);
        value.subscribe(text -> byMessage.setSelected(Boolean.parseBoolean(text)));
        byMessage.setOnAction(_ -> value.set(String.valueOf(byMessage.isSelected())));
        var row = new HBox(16, segments, byMessage);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    private Node sidePanel() {
        VBox panel = styled(new VBox(), "pane-padding", "side-panel");
        if (model.isResubmission()) {
            TextArea changes = withId("changes", readOnlyText(model.changes()));
            changes.setPrefRowCount(5);
            panel.getChildren()
                    .addAll(
                            label("Changes", "section-title"),
                            changes,
                            wrapped(label(
                                    "Weights already prepared for the same commit and quantization are reused.",
                                    "muted")));
        }
        panel.getChildren()
                .addAll(
                        label("Prompt preview", "section-title"),
                        growing(withId("preview", readOnlyText(model.preview()))),
                        wrapped(label(
                                "An example conversation. Real ones are cut to max_input_tokens with the model's own tokenizer.",
                                "muted")));
        panel.setMinWidth(380);
        panel.setPrefWidth(380);
        return panel;
    }

    private Region[] parameters(String... keys) {
        return Stream.of(keys)
                .map(key -> text(key, "generation_params." + key, "default"))
                .toArray(Region[]::new);
    }

    private Region text(String caption, String path, String prompt) {
        return field(caption, path, input(path, prompt));
    }

    private TextField input(String path, String prompt) {
        TextField input = withId(path.substring(path.indexOf('.') + 1), new TextField());
        input.setPromptText(prompt);
        input.textProperty().bindBidirectional(model.field(path));
        model.error(path).subscribe(error -> input.pseudoClassStateChanged(Styles.STATE_DANGER, !error.isEmpty()));
        return input;
    }

    private Region choice(String caption, String path, ObservableValue<List<String>> choices) {
        ComboBox<String> box = withId(path, new ComboBox<>());
        box.setMaxWidth(Double.MAX_VALUE);
        choices.subscribe(items -> box.getItems().setAll(items));
        box.valueProperty().bindBidirectional(model.field(path));
        return field(caption, path, box);
    }

    private Region field(String caption, String path, Node control) {
        VBox field = captioned(caption, control);
        field.getChildren()
                .add(shownWhen(
                        model.error(path).map(error -> !error.isEmpty()),
                        wrapped(label(model.error(path), "field-error"))));
        return field;
    }

    private static Node row(Region... fields) {
        return columns(10, Collections.nCopies(fields.length, 1), List.of(fields));
    }

    /** A text area would otherwise take Tab as text and trap the keyboard. */
    private static void leaveOnTab(TextArea area) {
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB) {
                key.consume();
                area.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            }
        });
    }
}
