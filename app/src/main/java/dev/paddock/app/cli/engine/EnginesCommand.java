package dev.paddock.app.cli.engine;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.text.Units;
import dev.paddock.services.engine.Engines;
import dev.paddock.services.io.Json;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "engines", description = "List the windows, engines and waiting commands that share the work.")
final class EnginesCommand implements Runnable {
    private final Cli cli;

    EnginesCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        List<Engines.EngineStatus> engines = cli.services().engines().list();
        if (cli.json) {
            cli.terminal.json(engines.stream()
                    .map(engine -> Json.MAPPER
                            .createObjectNode()
                            .put("kind", Units.word(engine.role().kind()))
                            .put("user", engine.role().user())
                            .put("host", engine.host())
                            .put("pid", engine.pid())
                            .put("local_target", engine.role().computer())
                            .put("alive", engine.alive())
                            .put("seen_at", engine.seenAt().toString())
                            .put("runs", engine.work().size()))
                    .toList());
        } else if (engines.isEmpty()) {
            cli.terminal.note("No engine is running. Open the window, or run `paddock engine`.");
        } else {
            cli.terminal.table(
                    List.of("STATE", "KIND", "USER", "HOST", "PID", "RUNS", "SEEN"),
                    engines.stream()
                            .map(engine -> List.of(
                                    engine.alive() ? "alive" : "silent",
                                    Units.word(engine.role().kind()),
                                    engine.role().user(),
                                    engine.host(),
                                    String.valueOf(engine.pid()),
                                    String.valueOf(engine.work().size()),
                                    Units.ago(
                                            engine.seenAt(),
                                            cli.services().submissions().now()))));
        }
    }
}
