package dev.paddock.views.widgets;

import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;
import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;

/** Short ways to make the controls that every view needs. */
public final class Widgets {
    private Widgets() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <T extends Node> T withId(String id, T node) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return styled(new Label(text), styleClasses);
    }

    public static Label label(ObservableValue<String> text, String... styleClasses) {
        Label label = label("", styleClasses);
        label.textProperty().bind(text);
        return label;
    }

    /** Makes a label take as many lines as its text needs. */
    public static Label wrapped(Label label) {
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** Keeps a control at its full width when its row runs short. */
    public static <T extends Region> T rigid(T control) {
        control.setMinWidth(Region.USE_PREF_SIZE);
        return control;
    }

    /** Gives a label a context menu that copies its text. */
    public static Label copyable(Label label) {
        label.setContextMenu(new ContextMenu(menuItem("Copy", () -> copy(label.getText()))));
        return label;
    }

    public static MenuItem menuItem(String text, Runnable action) {
        var item = new MenuItem(text);
        // An id has underscores.
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** An item that is marked if it is the one chosen. */
    public static MenuItem choice(String text, boolean chosen, Runnable choose) {
        var item = new RadioMenuItem(text);
        item.setMnemonicParsing(false);
        item.setSelected(chosen);
        item.setOnAction(_ -> choose.run());
        return item;
    }

    public static Button button(String text, @Nullable Icon icon, Runnable action, String... styleClasses) {
        var button = new Button(text, icon == null ? null : icon.create());
        // An id has an underscore, which JavaFX would take for a mnemonic and drop.
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return styled(button, styleClasses);
    }

    public static Button iconButton(String description, Icon icon, Runnable action) {
        Button button = button("", icon, action, Styles.BUTTON_ICON);
        button.setAccessibleText(description);
        button.setTooltip(new Tooltip(description));
        return button;
    }

    public static TextField searchField(String prompt, StringProperty text) {
        var field = new CustomTextField();
        field.setLeft(Icon.SEARCH.create());
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        field.setPrefWidth(280);
        link(field, field.textProperty(), text);
        return styled(field, "search");
    }

    /** A control under its caption. */
    public static VBox captioned(String caption, Node control) {
        Label label = label(caption, "muted");
        label.setLabelFor(control);
        return styled(new VBox(label, control), "form-field");
    }

    /** The same, with the control's mistake under it while there is one. */
    public static VBox captioned(String caption, Node control, ObservableValue<String> error) {
        VBox field = captioned(caption, control);
        field.getChildren().add(shownWhen(error.map(text -> !text.isEmpty()), wrapped(label(error, "field-error"))));
        return field;
    }

    /** A text field that is marked while {@code error} is not empty. */
    public static TextField checkedInput(StringProperty text, String prompt, ObservableValue<String> error) {
        var input = new TextField();
        input.setPromptText(prompt);
        link(input, input.textProperty(), text);
        error.subscribe(message -> input.pseudoClassStateChanged(Styles.STATE_DANGER, !message.isEmpty()));
        return input;
    }

    /** A field of several lines. Tab leaves it, where a plain text area would trap the keyboard. */
    public static TextArea linesInput(StringProperty text, int rows) {
        TextArea area = styled(new TextArea(), "mono");
        area.setPrefRowCount(rows);
        link(area, area.textProperty(), text);
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB) {
                key.consume();
                area.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            }
        });
        return area;
    }

    /** Text that can be selected and copied but not edited. */
    public static TextArea readOnlyText(ObservableValue<String> text) {
        var area = new TextArea();
        area.setEditable(false);
        area.setWrapText(true);
        area.textProperty().bind(text);
        return styled(area, "mono");
    }

    /** One message of a conversation, on its speaker's side. More can be added under it. */
    public static VBox bubble(String text, boolean fromUser, double maxWidth) {
        StackPane bubble = styled(new StackPane(copyable(wrapped(label(text)))), "bubble");
        bubble.setMaxWidth(maxWidth);
        (fromUser ? Tone.ACCENT : Tone.NEUTRAL).applyTo(bubble);
        var box = new VBox(3, bubble);
        box.setFillWidth(false);
        box.setAlignment(fromUser ? Pos.TOP_RIGHT : Pos.TOP_LEFT);
        return box;
    }

    /** A warning across its pane, shown while its text is not empty. */
    public static Node banner(Tone tone, ObservableValue<String> text, Node... buttons) {
        Label message = copyable(wrapped(label(text)));
        message.setGraphic(Icon.WARNING.create());
        HBox banner = styled(new HBox(message, spacer()), "problem", "slim");
        banner.setAlignment(Pos.CENTER_LEFT);
        banner.getChildren().addAll(buttons);
        tone.applyTo(banner);
        return shownWhen(text.map(words -> !words.isEmpty()), banner);
    }

    public static ToggleButton toggle(String text, String help, BooleanProperty on) {
        var button = rigid(new ToggleButton(text));
        button.setTooltip(new Tooltip(help));
        link(button, button.selectedProperty(), on);
        return button;
    }

    /** Binds both ways. JavaFX's binding is weak, so the control also holds the property, or its view model could be collected. */
    public static <T> void link(Node control, Property<T> shown, Property<T> value) {
        shown.bindBidirectional(value);
        control.getProperties().put(shown, value);
    }

    /** A switch that shows what is so. Flipping it only asks for the change, which may be refused. */
    public static ToggleSwitch toggleSwitch(String text, ObservableValue<Boolean> on, Consumer<Boolean> ask) {
        var control = new ToggleSwitch(text) {
            @Override
            public void fire() {
                ask.accept(!isSelected());
            }
        };
        on.subscribe(control::setSelected);
        control.setUserData(on);
        control.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.SPACE) {
                key.consume();
                control.fire();
            }
        });
        // Its skin flips it on a click without firing it.
        control.addEventFilter(MouseEvent.MOUSE_RELEASED, click -> {
            click.consume();
            if (click.getButton() == MouseButton.PRIMARY && control.contains(click.getX(), click.getY())) {
                control.fire();
            }
        });
        return rigid(control);
    }

    /** A number in a pill. */
    public static Label count(ObservableValue<? extends Number> number) {
        return rigid(label(number.map(value -> Units.number(value.longValue())), "count"));
    }

    /** One of a few choices, side by side. */
    public static <T> SegmentedButton segments(List<T> choices, Function<T, String> text, ObjectProperty<T> chosen) {
        var buttons = new SegmentedButton();
        for (T choice : choices) {
            var button = new ToggleButton(text.apply(choice));
            button.setContentDisplay(ContentDisplay.RIGHT);
            chosen.subscribe(now -> button.setSelected(choice.equals(now)));
            button.setOnAction(_ -> {
                chosen.set(choice);
                button.setSelected(true);
            });
            buttons.getButtons().add(button);
        }
        return rigid(buttons);
    }

    /** The same, with how many there are of each. */
    public static <T> SegmentedButton segments(
            List<T> choices,
            Function<T, String> text,
            Function<T, ObservableValue<Integer>> count,
            ObjectProperty<T> chosen) {
        SegmentedButton buttons = segments(choices, text, chosen);
        for (int i = 0; i < choices.size(); i++) {
            buttons.getButtons().get(i).setGraphic(count(count.apply(choices.get(i))));
        }
        return buttons;
    }

    public static <T extends Node> T named(String accessibleName, T node) {
        node.setAccessibleText(accessibleName);
        return node;
    }

    public static TabPane tabs(Tab... tabs) {
        var pane = new TabPane(tabs);
        pane.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        pane.setMinHeight(0);
        return pane;
    }

    public static HBox bar(Node... children) {
        return styled(new HBox(children), "tool-row");
    }

    /** Nodes side by side, each with its share of the width whatever it holds. */
    public static GridPane columns(double gap, List<Integer> shares, List<? extends Node> nodes) {
        var grid = new GridPane(gap, 0);
        for (int share : shares) {
            var column = new ColumnConstraints();
            column.setPercentWidth(
                    100.0 * share / shares.stream().mapToInt(Integer::intValue).sum());
            grid.getColumnConstraints().add(column);
        }
        grid.addRow(0, nodes.toArray(Node[]::new));
        return grid;
    }

    public static Node spacer() {
        return growing(new Region());
    }

    /** Lets a node take the spare room of its row or column. */
    public static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** A hidden node takes no room. */
    public static <T extends Node> T shownWhen(ObservableValue<Boolean> condition, T node) {
        node.visibleProperty().bind(condition.orElse(false));
        node.managedProperty().bind(node.visibleProperty());
        return node;
    }

    public static <T extends Node> T enabledWhen(ObservableValue<Boolean> condition, T node) {
        node.disableProperty().bind(condition.map(enabled -> !enabled).orElse(true));
        return node;
    }

    public static ScrollPane scrolling(Node content) {
        var pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        return pane;
    }

    public static void show(Badge badge, Label label) {
        label.setText(badge.word());
        label.setGraphic(badge.icon().create());
        badge.tone().applyTo(label);
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
