package dev.paddock.views.context;

import dev.paddock.styles.Theme;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the window needs of the computer around it. */
public interface Desktop {
    /** The one that the system prefers. */
    ObservableValue<Theme> theme();

    /** Shows a notification of the desktop's, unless the window is in front. */
    void announce(String text);

    /** Makes the sample workspace if need be, and opens it in a window of its own. It waits for the disk. */
    void openSample();

    /**
     * Serves the endpoints to programs on this computer, or with null stops. It waits for the store.
     *
     * @return the port; null once it has stopped
     */
    @Nullable
    Integer serveOnLoopback(@Nullable Integer port);

    void close();
}
