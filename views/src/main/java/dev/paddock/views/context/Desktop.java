package dev.paddock.views.context;

import dev.paddock.styles.Theme;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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

    /** Opens a file in the program that the desktop has for it. */
    void open(Path file);

    /** Opens the manual in the browser. It waits for the disk. */
    void openManual();

    /** The names and values for the About dialog. */
    List<Map.Entry<String, String>> about();

    /**
     * Serves the endpoints to programs on this computer, or with null stops. It waits for the store.
     *
     * @return the port; null once it has stopped
     */
    @Nullable
    Integer serveOnLoopback(@Nullable Integer port);

    void close();
}
