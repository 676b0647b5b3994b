package dev.paddock.views.shell;

import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/**
 * Something that the palette offers, and as a rule a menu and a shortcut too.
 *
 * @param keys such as "Shortcut+N"; empty for none
 * @param checked null unless it is one of several choices
 */
record Command(
        Group group,
        String title,
        String keys,
        ObservableValue<Boolean> enabled,
        @Nullable ObservableValue<Boolean> checked,
        Runnable action) {
    /** Where it stands. A line is drawn between two groups of one menu. */
    enum Group {
        NEW("_File"),
        WATCH("_File"),
        IMPORT("_File"),
        HANDOVER("_File"),
        CLOSE("_File"),
        VERSIONS("_Submission"),
        ANNOTATE("_Submission"),
        LIFECYCLE("_Submission"),
        MEASURE("_Submission"),
        EXPORT("_Submission"),
        SCREENS("_View"),
        INCIDENT("_View"),
        THEME("_View"),
        HELP("_Help"),
        ABOUT("_Help"),
        PALETTE_ONLY("");

        /** Its menu's title, with the mnemonic. */
        final String menu;

        Group(String menu) {
            this.menu = menu;
        }
    }

    Command(Group group, String title, String keys, Runnable action) {
        this(group, title, keys, new SimpleBooleanProperty(true), null, action);
    }

    String shownKeys() {
        return keys.isEmpty() ? "" : KeyCombination.keyCombination(keys).getDisplayText();
    }
}
