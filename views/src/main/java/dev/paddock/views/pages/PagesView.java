package dev.paddock.views.pages;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Progress;
import dev.paddock.views.widgets.Sheet;
import java.io.File;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The ways into an import, and its progress and report. */
public final class PagesView {
    private static final double WIDTH = 760;

    private PagesView() {}

    public static void paste(PagesViewModel model) {
        take(model, Clipboard.getSystemClipboard());
    }

    /** Lets files and text be dropped anywhere on {@code window}. */
    public static void acceptDrops(Node window, PagesViewModel model) {
        window.setOnDragOver(drag -> {
            if (drag.getGestureSource() == null
                    && (drag.getDragboard().hasFiles() || drag.getDragboard().hasString())) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
        });
        window.setOnDragDropped(drop -> {
            take(model, drop.getDragboard());
            drop.setDropCompleted(true);
        });
    }

    public static Sheet sheet(PagesViewModel model) {
        var bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.progressProperty().bind(model.progress().map(Progress::fraction).orElse(0.0));
        TextArea remarks =
                withId("page-remarks", readOnlyText(model.remarks().map(lines -> String.join("\n\n", lines))));
        remarks.setPrefRowCount(12);
        Button close = withId("close-import", button("", null, model::close));
        close.textProperty().bind(model.importing().map(busy -> busy ? "Stop" : "Close"));
        var sheet = new Sheet(
                "Import pages",
                styled(
                        new VBox(
                                withId("page-summary", wrapped(label(model.summary()))),
                                shownWhen(
                                        model.importing(),
                                        new VBox(
                                                4,
                                                bar,
                                                label(
                                                        model.progress()
                                                                .map(done -> done.describe() + " files")
                                                                .orElse(""),
                                                        "muted"))),
                                shownWhen(model.remarks().map(lines -> !lines.isEmpty()), remarks)),
                        "pane-padding"),
                List.of(spacer(), close),
                close,
                model::close);
        sheet.setMaxSize(WIDTH, Region.USE_PREF_SIZE);
        return sheet;
    }

    private static void take(PagesViewModel model, Clipboard content) {
        if (content.hasFiles()) {
            model.importFiles(content.getFiles().stream().map(File::toPath).toList());
        } else {
            model.importText(requireNonNullElse(content.getString(), ""));
        }
    }
}
