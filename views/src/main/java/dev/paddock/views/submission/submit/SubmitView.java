package dev.paddock.views.submission.submit;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.linesInput;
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
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Sheet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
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
        Button submit = withId("submit", button("Submit", null, model::submit, Styles.ACCENT));
        submit.setGraphic(Sheet.confirmKey());
        submit.setDefaultButton(true);
        submit.disableProperty().bind(model.submitting());
        Node fields = view.fields(repo);
        Optional<ResubmissionView> again =
                Optional.ofNullable(model.resubmission).map(ResubmissionView::new);
        var sheet = new Sheet(
                model.title(),
                new VBox(
                        again.map(ResubmissionView::advice).orElseGet(Region::new),
                        growing(new HBox(
                                growing(scrolling(fields)),
                                view.sidePanel(
                                        again.map(ResubmissionView::changes).orElse(List.of()))))),
                List.of(
                        withId("outlook", label(model.outlook(), "muted")),
                        spacer(),
                        again.map(ResubmissionView::replaceBox).orElseGet(Region::new),
                        button("Cancel", null, model::cancel),
                        submit),
                // A new version mostly differs in its sampling, and a failed one anywhere.
                model.resubmission == null || model.resubmission.previous.failure() != null
                        ? repo
                        : fields.lookup("#best_of"),
                model::cancel);
        sheet.confirmWith(model::submit);
        sheet.setMaxSize(1240, 690);
        return sheet;
    }

    private Node fields(TextField repo) {
        var source = new HBox(8, growing(repo), button("Folder…", Icon.FOLDER, model::browse));
        TextArea stops = withId("stopping_words", linesInput(model.field(SubmitViewModel.STOPPING_WORDS), 2));
        return styled(
                new VBox(
                        columns(
                                10,
                                List.of(3, 1),
                                List.of(
                                        field("Model", SubmitViewModel.REPO, source),
                                        captioned("Target", targetBox()))),
                        row(
                                text("Revision", "revision", "main"),
                                choice("Platform", "platform", model.platformChoices()),
                                choice("Runtime", "runtime", model.runtimeChoices()),
                                quantization()),
                        shownWhen(
                                model.mayReuse(),
                                flag(
                                        "Reuse an existing -FP8 or -W4A16 repository even if its source commit is unknown",
                                        SubmitViewModel.TRUST)),
                        row(
                                text("Name", "model_name", "the id"),
                                text("Developer", "developer_uid", "your user name"),
                                text("GGUF file", "model_file", "only if there are several"),
                                choice("Reward model", "reward_model", new SimpleObjectProperty<>(Spec.REWARD_MODELS))),
                        label("Serving", "section-title"),
                        row(
                                serving("GPUs per replica", "gpus", "the fewest that fit"),
                                serving("Replicas", "replicas", "1"),
                                serving("GPU type", "gpu_type", "the target's"),
                                serving("Context length", "max_model_len", "input plus output")),
                        row(
                                serving("Image", "image", "the target's"),
                                serving("Server arguments", "server_args", "such as --kv-cache-dtype fp8")),
                        label("Generation", "section-title"),
                        row(parameters("best_of", "temperature", "top_p", "top_k", "min_p")),
                        row(parameters(
                                "max_input_tokens",
                                "max_output_tokens",
                                "presence_penalty",
                                "frequency_penalty",
                                "repetition_penalty")),
                        withId(
                                "unranked",
                                shownWhen(
                                        model.warning().map(text -> !text.isEmpty()),
                                        wrapped(label(model.warning(), "field-warning")))),
                        label("Formatter", "section-title"),
                        presets(),
                        shownWhen(model.usesTemplates(), row(template(Template.MEMORY), template(Template.PROMPT))),
                        shownWhen(model.usesTemplates(), row(template(Template.BOT), template(Template.USER))),
                        row(
                                shownWhen(model.usesTemplates(), template(Template.RESPONSE)),
                                field(
                                        "stopping_words, one to a line; \\n is a line break",
                                        SubmitViewModel.STOPPING_WORDS,
                                        stops))),
                "pane-padding");
    }

    private Node targetBox() {
        ComboBox<String> box = withId("target", new ComboBox<>(FXCollections.observableArrayList(model.targets())));
        box.setMaxWidth(Double.MAX_VALUE);
        box.valueProperty().bindBidirectional(model.target());
        return box;
    }

    /** A choice, except for MKML, whose profiles only the user's converter knows. */
    private Region quantization() {
        String path = "quantization";
        ObservableValue<Boolean> typed = model.field("platform").map(Spec.MKML::equals);
        return new StackPane(
                shownWhen(typed.map(is -> !is), choice("Quantization", path, model.quantizationChoices())),
                shownWhen(
                        typed,
                        field(
                                "Quantization profile",
                                path,
                                checkedInput(model.field(path), "such as s0", model.error(path)))));
    }

    private Region serving(String caption, String key, String prompt) {
        return text(caption, "serving." + key, prompt);
    }

    private CheckBox flag(String caption, String path) {
        var box = new CheckBox(caption);
        StringProperty value = model.field(path);
        value.subscribe(text -> box.setSelected(Boolean.parseBoolean(text)));
        box.setOnAction(_ -> value.set(String.valueOf(box.isSelected())));
        return box;
    }

    private Region template(Template part) {
        return field(part.key(), SpecForm.path(part), styled(input(SpecForm.path(part), ""), "mono"));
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
        var row = new FlowPane(16, 8, segments, flag("Truncate by whole messages", SubmitViewModel.BY_MESSAGE));
        return row;
    }

    private Node sidePanel(List<Node> changes) {
        VBox panel = styled(new VBox(), "pane-padding", "side-panel");
        panel.getChildren().addAll(changes);
        Label fit = withId("fit", wrapped(label(model.inspection.fit())));
        model.inspection
                .tooLarge()
                .subscribe(refused -> fit.getStyleClass().setAll("label", refused ? "field-error" : "muted"));
        panel.getChildren().addAll(label("Will it fit?", "section-title"), fit);
        TextArea manifest = withId("manifest-preview", readOnlyText(model.manifest()));
        var prompt = new VBox(
                8,
                growing(withId("preview", readOnlyText(model.preview()))),
                wrapped(label(
                        "An example conversation. Real ones are cut to max_input_tokens with the model's own tokenizer.",
                        "muted")));
        TabPane previews = styled(
                new TabPane(new Tab("Prompt", prompt), new Tab("Manifest", new StackPane(manifest))), "previews");
        previews.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        panel.getChildren().add(growing(previews));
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
        return withId(
                path.substring(path.indexOf('.') + 1), checkedInput(model.field(path), prompt, model.error(path)));
    }

    private Region choice(String caption, String path, ObservableValue<List<String>> choices) {
        ComboBox<String> box = withId(path, new ComboBox<>());
        box.setMaxWidth(Double.MAX_VALUE);
        choices.subscribe(items -> {
            // New items would clear the choice, which the form must instead refuse aloud.
            String chosen = box.getValue();
            box.getItems().setAll(items);
            box.setValue(chosen);
        });
        box.valueProperty().bindBidirectional(model.field(path));
        return field(caption, path, box);
    }

    private Region field(String caption, String path, Node control) {
        return captioned(caption, control, model.error(path));
    }

    private static Node row(Region... fields) {
        return columns(10, Collections.nCopies(fields.length, 1), List.of(fields));
    }
}
