package dev.paddock.app.window;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;

/** What would fail a user of a screen reader, or one who needs AA contrast, in a scene as it is drawn now. */
final class Audit {
    private static final double AA = 4.5;

    private Audit() {}

    static List<String> of(Scene scene) {
        WritableImage picture = scene.snapshot(null);
        var faults = new ArrayList<String>();
        for (Node node : scene.getRoot().lookupAll("*")) {
            if (node.isDisabled() || !shown(node)) {
                continue;
            }
            if (takesInput(node) && name(node).isBlank()) {
                faults.add("No name: " + node + " in " + node.getParent());
            }
            if (node instanceof Text text
                    && text.getText() != null
                    && text.getText().matches("(?s).*\\w.*")
                    && text.getFill() instanceof Color ink) {
                background(picture, text)
                        .map(paper -> contrast(ink, paper))
                        .filter(ratio -> ratio < AA)
                        .ifPresent(ratio -> faults.add("Contrast %.2f: %s".formatted(ratio, text.getText())));
            }
        }
        return faults;
    }

    private static boolean takesInput(Node node) {
        return node instanceof TextInputControl
                || node instanceof ComboBoxBase
                || node instanceof ButtonBase
                || node instanceof TableView
                || (node instanceof ListView && !(node.getParent() instanceof ComboBoxBase));
    }

    private static String name(Node node) {
        return Stream.of(
                        node.getAccessibleText(),
                        node instanceof Labeled labeled ? labeled.getText() : null,
                        node instanceof TextInputControl input ? input.getPromptText() : null,
                        node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) instanceof Labeled label
                                ? label.getText()
                                : null)
                .filter(Objects::nonNull)
                .collect(joining());
    }

    private static boolean shown(Node node) {
        return node == null || (node.isVisible() && shown(node.getParent()));
    }

    /** The commonest colour behind it. Empty if it is scrolled out of sight. */
    private static Optional<Color> background(WritableImage picture, Text text) {
        Bounds box = text.localToScene(text.getLayoutBounds());
        for (Node above = text; above != null; above = above.getParent()) {
            if (above.getClip() != null
                    && !above.localToScene(above.getClip().getBoundsInParent()).contains(box)) {
                return Optional.empty();
            }
        }
        var counts = new HashMap<Color, Integer>();
        for (int y = (int) Math.max(0, box.getMinY()); y < Math.min(box.getMaxY(), picture.getHeight()); y++) {
            for (int x = (int) Math.max(0, box.getMinX()); x < Math.min(box.getMaxX(), picture.getWidth()); x++) {
                counts.merge(picture.getPixelReader().getColor(x, y), 1, Integer::sum);
            }
        }
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    private static double contrast(Color a, Color b) {
        return (Math.max(luminance(a), luminance(b)) + 0.05) / (Math.min(luminance(a), luminance(b)) + 0.05);
    }

    private static double luminance(Color colour) {
        return 0.2126 * linear(colour.getRed())
                + 0.7152 * linear(colour.getGreen())
                + 0.0722 * linear(colour.getBlue());
    }

    private static double linear(double channel) {
        return channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4);
    }
}
