package dev.paddock.views.shell;

import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/**
 * Something that the menu bar, the palette and a shortcut all offer.
 *
 * @param keys such as "Shortcut+N"; empty for none
 */
record Command(Group group, String title, String keys, ObservableValue<Boolean> enabled, Runnable action) {
    /** The menus, in their order. */
    enum Group {
        FILE("_File"),
        SUBMISSION("_Submission"),
        VIEW("_View"),
        HELP("_Help");

        /** With its mnemonic. */
        final String title;

        Group(String title) {
            this.title = title;
        }
    }

    Command(Group group, String title, String keys, Runnable action) {
        this(group, title, keys, new SimpleBooleanProperty(true), action);
    }
}
