package dev.paddock.app.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands that features plug in, in the order of the help. Each is made only when it is needed. */
public final class Subcommands {
    @Command(name = "export", description = "Write a report.")
    private static final class Export {}

    private final Map<String, Function<Cli, Object>> commands = new LinkedHashMap<>();
    private final List<Function<Cli, Object>> exports = new ArrayList<>();

    /** @param make gives an annotated object, or a {@link CommandLine} */
    public void add(String name, Function<Cli, Object> make) {
        commands.put(name, make);
    }

    /** The same for a subcommand of {@code export}, which bears its own name. */
    public void addExport(Function<Cli, Object> make) {
        exports.add(make);
    }

    /** Gives {@code export} its place in the help. */
    public void addExportCommand() {
        add("export", cli -> {
            var export = new CommandLine(new Export());
            exports.forEach(make -> export.addSubcommand(make.apply(cli)));
            return export;
        });
    }

    Map<String, Function<Cli, Object>> byName() {
        return commands;
    }
}
