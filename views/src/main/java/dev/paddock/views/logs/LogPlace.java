package dev.paddock.views.logs;

import dev.paddock.model.logs.LogMatch;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Where other parts of the window point the log viewer. */
public final class LogPlace {
    /** The one stage whose lines are shown; null for all. */
    public final ObjectProperty<@Nullable String> stage = new SimpleObjectProperty<>();

    /** The line to show. The viewer clears it once it is there. */
    public final ObjectProperty<@Nullable LogMatch> line = new SimpleObjectProperty<>();
}
