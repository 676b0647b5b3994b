package dev.paddock.app.window;

import dev.paddock.services.io.process.Launch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Shows a notification through the desktop's own program, where there is one. The text is only ever an argument. */
final class Notifier {
    private Notifier() {}

    static void show(String text, Map<String, String> environment) {
        // Linux's notification servers read a little HTML.
        String escaped = text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\\", "\\\\");
        Launch.find("notify-send", environment)
                .map(program ->
                        List.of(program.toString(), "--app-name=Paddock", "--icon=paddock", "--", "Paddock", escaped))
                .or(() -> Launch.find("osascript", environment)
                        .map(program -> List.of(
                                program.toString(),
                                "-e",
                                "on run argv",
                                "-e",
                                "display notification (item 1 of argv) with title \"Paddock\"",
                                "-e",
                                "end run",
                                "--",
                                text)))
                .ifPresent(Notifier::run);
    }

    private static void run(List<String> command) {
        try {
            Launch.startAndForget(command);
        } catch (IOException e) {
            LoggerFactory.getLogger(Notifier.class).warn("Could not show a notification", e);
        }
    }
}
