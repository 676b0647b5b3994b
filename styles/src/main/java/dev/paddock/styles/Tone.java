package dev.paddock.styles;

import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.Node;

/** What a colour means. It always goes with an icon or a word. */
public enum Tone {
    NEUTRAL,
    ACCENT,
    SUCCESS,
    WARNING,
    DANGER;

    /** Gives a node this tone instead of any other. */
    public void applyTo(Node node) {
        if (!node.getStyleClass().contains("toned")) {
            node.getStyleClass().add("toned");
        }
        for (Tone tone : values()) {
            node.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass(tone.name().toLowerCase(Locale.ROOT)), tone == this);
        }
    }
}
