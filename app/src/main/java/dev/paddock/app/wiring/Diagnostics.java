package dev.paddock.app.wiring;

import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/** Sends warnings and stack traces, Paddock's and its libraries', to a file and never to the terminal. */
public final class Diagnostics extends Handler {
    private static final long MAX_BYTES = 5_000_000;
    private static final Diagnostics HANDLER = new Diagnostics();

    /**
     * Switched off, because it logs a sign-in helper's output, token and all, when it cannot parse that. Its failures are
     * reported where they are caught. The field keeps the logger, and so its level, from being collected.
     */
    private static final Logger FABRIC8 = Logger.getLogger("io.fabric8");

    private record Destination(Path file, Secrets secrets) {}

    private volatile @Nullable Destination destination;

    private Diagnostics() {}

    public static void install() {
        LogManager.getLogManager().reset();
        Logger root = Logger.getLogger("");
        root.setLevel(Level.WARNING);
        root.addHandler(HANDLER);
        FABRIC8.setLevel(Level.OFF);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> root.log(Level.SEVERE, "Uncaught in " + thread.getName(), failure));
    }

    static void writeTo(Path file, Secrets secrets) {
        HANDLER.destination = new Destination(file, secrets);
    }

    /** The file is opened for each entry, because several processes share it. */
    @Override
    public synchronized void publish(LogRecord entry) {
        Destination to = destination;
        // JavaFX warns at every start that it is on the class path, where it works as well.
        if (to == null || String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration")) {
            return;
        }
        try {
            if (to.file().toFile().length() > MAX_BYTES) {
                Files.move(to.file(), Path.of(to.file() + ".1"), StandardCopyOption.REPLACE_EXISTING);
            }
            Files.writeString(
                    to.file(),
                    to.secrets().redact(new SimpleFormatter().format(entry)),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            System.err.println("paddock: could not write " + to.file() + ": " + SafeFiles.reason(e));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
