package dev.paddock.app;

import dev.paddock.app.cli.Terminal;
import dev.paddock.app.wiring.Diagnostics;
import java.nio.file.Path;

/** Runs one command, or with none opens the window. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Diagnostics.install();
        System.exit(CommandLineApp.run(
                args, Terminal.system(), System.getenv(), Path.of("").toAbsolutePath()));
    }
}
