package dev.paddock.app.cli;

import static java.util.Objects.requireNonNull;

import dev.paddock.app.window.Display;
import dev.paddock.app.window.MainWindow;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.Services;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.Failures;
import dev.paddock.services.workspace.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code paddock} command, its options for every subcommand, and the one place where failures are printed. */
@Command(
        name = "paddock",
        description =
                "Takes a language model from a repository name to a measured deployment, and back. With no command, opens the window.",
        synopsisSubcommandLabel = "[COMMAND]",
        footer = "%nExit codes: 0 done, 1 the work failed, 2 bad input, 3 blocked.")
public final class Cli implements Callable<Integer> {
    @Option(
            names = "--workspace",
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "The workspace; by default PADDOCK_WORKSPACE, or paddock in the user's data folder.")
    private @Nullable Path workspace;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as JSON.")
    public boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    public final Terminal terminal;
    public final Map<String, String> environment;
    public final Path directory;
    private volatile @Nullable Paddock paddock;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean windsDown;
    private volatile boolean signalled;

    private final Function<@Nullable Path, Paddock> opener;
    private final Subcommands subcommands;
    private final Set<Problem> noted = new HashSet<>();

    private Cli(
            Terminal terminal,
            Map<String, String> environment,
            Path directory,
            Function<@Nullable Path, Paddock> opener,
            Subcommands subcommands) {
        this.opener = opener;
        this.subcommands = subcommands;
        this.terminal = terminal;
        this.environment = environment;
        this.directory = directory;
    }

    /**
     * @param directory what relative paths are relative to
     * @param opener opens the workspace in a folder, or for null the default one
     */
    public static int run(
            String[] args,
            Terminal terminal,
            Map<String, String> environment,
            Path directory,
            Function<@Nullable Path, Paddock> opener,
            Subcommands subcommands) {
        var cli = new Cli(terminal, environment, directory, opener, subcommands);
        // Ctrl-C gives up the leases and cancels nothing.
        var onSignal = new Thread(cli::closeOnSignal);
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            int code = cli.commandLine(args).execute(args);
            cli.noteUnreadableRows();
            // A full disk or a closed pipe must not pass for a whole result.
            if (terminal.out().checkError()) {
                terminal.note("paddock: the output could not be written in full.");
                return Math.max(code, ExitCode.FAILED);
            }
            return code;
        } catch (OutOfMemoryError e) {
            terminal.note("paddock: Java ran out of memory. Give it more, for example with JAVA_TOOL_OPTIONS=-Xmx2g.");
            return ExitCode.FAILED;
        } finally {
            cli.close();
            cli.finished.countDown();
            if (!cli.signalled) {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            }
        }
    }

    @Override
    public Integer call() {
        Optional<String> obstacle = Display.obstacle(environment, Display.GTK_LIBRARY);
        if (obstacle.isPresent()) {
            terminal.note(obstacle.get() + "\n");
            commandLine("--help").usage(terminal.err());
            return ExitCode.BAD_INPUT;
        }
        MainWindow.run(this::paddock, environment);
        return ExitCode.DONE;
    }

    /** Opened on first use, so that help and usage errors create nothing. */
    public Paddock paddock() {
        Paddock open = paddock;
        if (open == null) {
            open = opener.apply(namedWorkspace().orElse(null));
            paddock = open;
            Storage.Facts facts = open.services().storage().facts();
            if (facts.sample()) {
                terminal.note("This workspace is sample data: nothing in it was measured.");
            }
            open.copy()
                    .ifPresent(copy ->
                            terminal.note("This folder is a copy of the workspace in " + copy.original() + "."));
            if (facts.copiedTo() != null) {
                terminal.note("This is the store that was copied to " + facts.copiedTo()
                        + ". Set `database` in settings.yaml to use the team's.");
            }
        }
        return open;
    }

    public Optional<Path> namedWorkspace() {
        return Optional.ofNullable(workspace)
                .map(folder -> directory.resolve(folder).normalize());
    }

    @Command(name = "completion", description = "Print a completion script for bash or zsh.")
    void completion() {
        terminal.out().print(AutoComplete.bash("paddock", command.commandLine()));
    }

    /** A file to be written, checked before the work whose result it is to hold. */
    public Path outputFile(Path named) {
        Path file = directory.resolve(named);
        if (Files.isDirectory(file) || !Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new BadInputException("Cannot write " + file + ". Name a file in a folder that exists.");
        }
        return file;
    }

    /** For a command with something to save: Ctrl-C then makes this true, and waits for the command to end. */
    public BooleanSupplier stopSignal() {
        windsDown = true;
        return () -> signalled;
    }

    /** Names each row that has been passed over, once. */
    public void noteUnreadableRows() {
        Stream.ofNullable(paddock)
                .flatMap(open -> open.unreadableRows().stream())
                .filter(noted::add)
                .forEach(row -> terminal.note("paddock: " + row));
    }

    public Services services() {
        return paddock().services();
    }

    /** Reading a command's annotations is slow, so only the one that is asked for is built. */
    private CommandLine commandLine(String... args) {
        var line = new CommandLine(this);
        Map<String, Function<Cli, Object>> all = subcommands.byName();
        Optional<String> asked = IntStream.range(0, args.length)
                .filter(i ->
                        !args[i].matches("--json|--workspace(=.*)?") && (i == 0 || !args[i - 1].equals("--workspace")))
                .mapToObj(i -> args[i])
                .findFirst();
        asked.ifPresent(word -> all.forEach((name, make) -> {
            if (name.equals(word) || !all.containsKey(word)) {
                line.addSubcommand(name, make.apply(this));
            }
        }));
        line.getCommandSpec().version(Paddock.version());
        return line.setOut(terminal.out())
                .setErr(terminal.err())
                // A message that starts with @ is a message, not the name of a file of arguments.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(SubmissionId.class, converter(SubmissionId::parse))
                .registerConverter(Side.Choice.class, converter(Side.Choice::parse))
                .setParameterExceptionHandler((mistake, _) -> usageError(mistake))
                .setExecutionExceptionHandler((failure, _, _) -> failed(failure));
    }

    private int usageError(CommandLine.ParameterException mistake) {
        terminal.note("paddock: " + mistake.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
        terminal.note("See `" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
        return ExitCode.BAD_INPUT;
    }

    private int failed(Exception failure) {
        if (!Failures.expected(failure)) {
            LoggerFactory.getLogger(Cli.class).error("A command failed", failure);
        }
        terminal.note("paddock: " + new Secrets(environment).redact(Failures.describe(failure)));
        return ExitCode.of(failure);
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (BadInputException e) {
                throw new CommandLine.TypeConversionException(String.valueOf(e.getMessage()));
            }
        };
    }

    private void closeOnSignal() {
        signalled = true;
        try {
            var _ = !windsDown || finished.await(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Paddock open = paddock;
        close();
        if (open != null && open.startedEngine()) {
            terminal.note(
                    "Stopped, and nothing is cancelled. The window or `paddock engine --until-idle` continues an unfinished run, as `paddock retry ID --wait` does a deployment.");
        }
    }

    private void close() {
        try {
            Optional.ofNullable(paddock).ifPresent(Paddock::close);
        } catch (StoreException e) {
            failed(e);
        }
    }
}
