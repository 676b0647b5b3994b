package dev.paddock.app.window;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.Optional;

/** Whether a window can open here. JavaFX's own failures do not say what is missing. */
public final class Display {
    public static final String GTK_LIBRARY = "libgtk-3.so.0";

    private Display() {}

    public static Optional<String> obstacle(Map<String, String> environment, String gtkLibrary) {
        if (!System.getProperty("os.name").equals("Linux")) {
            return Optional.empty();
        }
        // JavaFX reaches Wayland through XWayland, which sets DISPLAY as well.
        if (environment.getOrDefault("DISPLAY", "").isBlank()) {
            return Optional.of(
                    "There is no display (DISPLAY is not set), so the window cannot open. Everything also works with these commands.");
        }
        return loads(gtkLibrary)
                ? Optional.empty()
                : Optional.of(
                        "The window needs GTK 3, which is not installed. Install it with `sudo apt-get install libgtk-3-0` or `sudo dnf install gtk3`. These commands work without it.");
    }

    @SuppressWarnings("restricted")
    private static boolean loads(String library) {
        try {
            var _ = SymbolLookup.libraryLookup(library, Arena.global());
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
