package dev.paddock.views.logs;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogRow;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Widgets;
import java.util.List;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The rows on screen, with a scroll bar over the whole log, and the mouse and keys that move and select. */
final class LogRows extends HBox {
    private static final double LINE_HEIGHT = 20;
    private static final int WHEEL_ROWS = 3;
    private static final int WHEEL_PIXELS = 40;

    /** Laying out a longer line would hold up the window. Copying and saving have all of it. */
    private static final int MAX_DRAWN_CHARS = 4000;

    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass OUTPUT = PseudoClass.getPseudoClass("output");
    private static final PseudoClass ASIDE = PseudoClass.getPseudoClass("aside");

    private final LogViewModel model;
    private final VBox lines = new VBox();
    private final ScrollPane frame = new ScrollPane(lines);
    private final ScrollBar bar = new ScrollBar();
    private boolean placingBar;
    private double wheel;
    private long top;

    LogRows(LogViewModel model) {
        this.model = model;
        styled(withId("log", this), "log", "mono").setAccessibleText("Log");
        setFocusTraversable(true);
        setMinSize(0, 0);
        frame.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        // A bar that came and went would change how many rows fit, and so which rows are there to need it.
        frame.hbarPolicyProperty()
                .bind(model.wrap()
                        .map(wrapped ->
                                wrapped ? ScrollPane.ScrollBarPolicy.NEVER : ScrollPane.ScrollBarPolicy.ALWAYS));
        Runnable fit = () -> frame.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("fits"),
                lines.getWidth() <= frame.getViewportBounds().getWidth() + 1);
        lines.widthProperty().subscribe(fit);
        frame.viewportBoundsProperty().subscribe(fit);
        frame.setFocusTraversable(false);
        frame.setPrefSize(0, 0);
        frame.setMinSize(0, 0);
        frame.fitToWidthProperty().bind(model.wrap());
        frame.viewportBoundsProperty().subscribe(bounds -> {
            lines.setMinWidth(bounds.getWidth());
            model.resize(Math.max(1, (int) (bounds.getHeight() / LINE_HEIGHT)));
        });
        bar.setOrientation(Orientation.VERTICAL);
        bar.setMax(1);
        bar.setBlockIncrement(0.1);
        bar.valueProperty().subscribe((_, position) -> {
            if (!placingBar) {
                model.scrollTo(position.doubleValue());
            }
        });
        getChildren().addAll(growing(frame), bar);
        model.viewport().subscribe(this::draw);
        model.wrap().subscribe((_, _) -> draw(model.viewport().get()));
        model.selection().subscribe(selection -> {
            mark(selection);
            Platform.runLater(this::keepInSight);
        });
        lines.heightProperty().subscribe((_, _) -> Platform.runLater(this::keepInSight));
        addEventFilter(ScrollEvent.SCROLL, this::onWheel);
        addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        lines.setOnMousePressed(press -> {
            if (press.isPrimaryButtonDown()) {
                selectAt(press.getY(), press.isShiftDown());
            }
            requestFocus();
            press.consume();
        });
        lines.setOnMouseDragged(drag -> selectAt(drag.getY(), true));
        frame.setContextMenu(new ContextMenu(
                menuItem("Copy", () -> model.copy(Widgets::copy)), menuItem("Select all", model::selectAll)));
    }

    private void draw(Viewport viewport) {
        List<Node> labels = lines.getChildren();
        while (labels.size() < viewport.rows().size()) {
            Label label = label("", "log-line");
            label.setMaxWidth(Double.MAX_VALUE);
            label.setMinHeight(USE_PREF_SIZE);
            label.wrapTextProperty().bind(model.wrap());
            labels.add(label);
        }
        labels.subList(viewport.rows().size(), labels.size()).clear();
        for (int i = 0; i < labels.size(); i++) {
            fill((Label) labels.get(i), viewport.rows().get(i));
        }
        mark(model.selection().get());
        if (viewport.top() != top) {
            top = viewport.top();
            frame.setVvalue(0);
            Platform.runLater(this::keepInSight);
        }
        if (!bar.isPressed()) {
            placingBar = true;
            bar.setValue(viewport.position());
            placingBar = false;
        }
        bar.setVisibleAmount(
                Math.clamp((viewport.bottom() - viewport.top() + 1.0) / Math.max(1, viewport.length()), 0.04, 0.9));
        bar.setUnitIncrement(1.0 / Math.max(1, viewport.length()));
        bar.setVisible(!(viewport.atStart() && viewport.atEnd()));
    }

    /** Wrapped rows may be more than fit, and it is the end or the selection that must be seen. */
    private void keepInSight() {
        frame.layout();
        double room = frame.getViewportBounds().getHeight();
        double spare = lines.getHeight() - room;
        LogViewModel.Selection selection = model.selection().get();
        if (model.follow().get()) {
            frame.setVvalue(1);
        } else if (spare > 0 && selection != null) {
            lines.getChildren().stream()
                    .filter(label -> label.getUserData().equals(selection.caret()))
                    .map(Node::getBoundsInParent)
                    .forEach(row -> frame.setVvalue(
                            Math.min(row.getMinY(), Math.max(frame.getVvalue() * spare, row.getMaxY() - room))
                                    / spare));
        }
    }

    private void fill(Label label, LogRow row) {
        String text = model.text(row);
        label.setText(
                text.length() <= MAX_DRAWN_CHARS
                        ? text
                        : text.substring(0, MAX_DRAWN_CHARS) + "… (copy the line for the rest)");
        label.setUserData(row.sequence());
        label.pseudoClassStateChanged(OUTPUT, !row.line().source().equals(LogLine.ENGINE));
        label.pseudoClassStateChanged(ASIDE, row.context() || row.line().about() != null);
        Tone tone = switch (row.line().level()) {
            case INFO -> Tone.NEUTRAL;
            case WARN -> Tone.WARNING;
            case ERROR -> Tone.DANGER;
        };
        tone.applyTo(label);
    }

    private void mark(LogViewModel.@Nullable Selection selection) {
        lines.getChildren()
                .forEach(label -> label.pseudoClassStateChanged(
                        SELECTED, selection != null && selection.holds((Long) label.getUserData())));
    }

    private void selectAt(double y, boolean extend) {
        lines.getChildren().stream()
                .filter(label -> label.getLayoutY() <= Math.max(0, y))
                .reduce((_, later) -> later)
                .ifPresent(label -> model.select((Long) label.getUserData(), extend));
        if (y < 0 || y > lines.getHeight()) {
            model.scroll(y < 0 ? -1 : 1);
        }
    }

    private void onWheel(ScrollEvent scroll) {
        // Where the log ends, wrapped rows that do not fit are reached by the pane's own scrolling.
        boolean overflow = model.viewport().get().atEnd()
                && lines.getHeight() > frame.getViewportBounds().getHeight()
                && (scroll.getDeltaY() < 0 || frame.getVvalue() > 0);
        if (overflow && scroll.getDeltaY() > 0) {
            model.follow().set(false);
        }
        if (Math.abs(scroll.getDeltaY()) > Math.abs(scroll.getDeltaX()) && !overflow) {
            wheel -= scroll.getDeltaY() * WHEEL_ROWS / WHEEL_PIXELS;
            model.scroll((int) wheel);
            wheel %= 1;
            scroll.consume();
        }
    }

    private void onKey(KeyEvent key) {
        int page = Math.max(
                1,
                (int) lines.getChildren().stream()
                                .filter(label -> label.getBoundsInParent().getMaxY()
                                        <= frame.getViewportBounds().getHeight())
                                .count()
                        - 1);
        Runnable action = switch (key.getCode()) {
            case UP -> () -> model.step(-1, key.isShiftDown());
            case DOWN -> () -> model.step(1, key.isShiftDown());
            case PAGE_UP -> () -> model.scroll(-page);
            case PAGE_DOWN -> model.viewport().get().atEnd() ? () -> frame.setVvalue(1) : () -> model.scroll(page);
            case HOME -> () -> model.scrollTo(0);
            case END -> () -> model.scrollTo(1);
            case LEFT -> () -> frame.setHvalue(frame.getHvalue() - 0.1);
            case RIGHT -> () -> frame.setHvalue(frame.getHvalue() + 0.1);
            case E -> key.isShortcutDown() ? null : () -> model.seekError(key.isShiftDown() ? -1 : 1);
            case C -> key.isShortcutDown() ? () -> model.copy(Widgets::copy) : null;
            case A -> key.isShortcutDown() ? model::selectAll : null;
            default -> null;
        };
        if (action != null) {
            action.run();
            key.consume();
        }
    }
}
