package dev.paddock.app.cli.endpoint;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.Gateway;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.rollout.Evidence;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.endpoint.EndpointJson;
import dev.paddock.services.endpoint.Endpoints;
import dev.paddock.services.submission.export.SubmissionJson;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code endpoint} command and its subcommands. */
@Command(name = "endpoint", description = "Give callers a stable name, and roll new versions out behind it.")
public final class EndpointCommands {
    /** What every change takes. */
    static final class Change {
        @Parameters(index = "0", paramLabel = "NAME")
        String name;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the history.")
        String reason = "";

        @Option(
                names = {"-y", "--yes"},
                description = "Do not ask before a removal.")
        boolean yes;

        EndpointName name() {
            return EndpointName.parse(name);
        }
    }

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;

    private EndpointCommands(Cli cli) {
        this.cli = cli;
    }

    public static CommandLine of(Cli cli) {
        var line = new CommandLine(new EndpointCommands(cli));
        FormOptions.add(requireNonNull(line.getSubcommands().get("rollout")), RolloutPlan.FIELDS);
        return line;
    }

    @Command(name = "create", description = "Create one. Several members of equal weight make a blend.")
    void create(
            @Mixin Change change,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID[=WEIGHT]") List<String> members,
            @Option(names = "--sticky", description = "Keep each caller's `user` with one member.") boolean sticky,
            @Option(
                            names = "--gateway",
                            description =
                                    "Serve it through the cluster's private gateway, with no engine and no formatter.")
                    boolean gateway,
            @Option(names = "--public", description = "With --gateway: through the public one.") boolean isPublic) {
        if (isPublic && !gateway) {
            throw new BadInputException("--public goes with --gateway.");
        }
        endpoints()
                .create(
                        change.name(),
                        members.stream().map(Member::parse).toList(),
                        sticky,
                        !gateway
                                ? Endpoints.Route.ENGINE
                                : isPublic ? Endpoints.Route.PUBLIC_GATEWAY : Endpoints.Route.GATEWAY,
                        change.reason);
        print(change.name(), false);
        cli.terminal.note(
                gateway
                        ? Gateway.SKIPS
                        : "`paddock engine --listen HOST:PORT` serves it at /v1, to tokens of the role client.");
    }

    @Command(
            name = "set",
            description =
                    "Replace its members and their weights. One that is left out, or has weight 0, gets no more requests.")
    void set(
            @Mixin Change change,
            @Parameters(index = "1..*", arity = "0..*", paramLabel = "ID[=WEIGHT]") @Nullable List<String> members,
            @Option(names = "--sticky", negatable = true, description = "Keep each caller's `user` with one member.")
                    @Nullable
                    Boolean sticky) {
        if (members == null && sticky == null) {
            throw new BadInputException("Give its members, such as acme-chat_v1=90 acme-chat_v2=10, or --sticky.");
        }
        endpoints()
                .set(
                        change.name(),
                        members == null
                                ? List.of()
                                : members.stream().map(Member::parse).toList(),
                        sticky,
                        change.reason);
        print(change.name(), false);
    }

    @Command(
            name = "rollout",
            description =
                    "Shift its traffic to a new version in steps, and promote it or roll it back on the evidence.")
    void rollout(@Mixin Change change, @Parameters(index = "1", paramLabel = "ID") SubmissionId candidate) {
        RolloutPlan plan = RolloutPlan.read(FormOptions.given(
                requireNonNull(command.subcommands().get("rollout")).getCommandSpec(), RolloutPlan.FIELDS));
        endpoints().rollOut(change.name(), candidate, plan, change.reason).forEach(cli.terminal::note);
        print(change.name(), false);
        cli.terminal.note("The window or `paddock engine` takes it from here, and `paddock endpoint show " + change.name
                + "` has the evidence.");
    }

    @Command(name = "promote", description = "Give the new version all traffic now. The old one stays warm.")
    void promote(@Mixin Change change) {
        endpoints().promote(change.name(), change.reason);
        print(change.name(), false);
    }

    @Command(name = "rollback", description = "End the rollout, or undo its promotion while the old version is warm.")
    void rollback(@Mixin Change change) {
        endpoints().rollBack(change.name(), change.reason);
        print(change.name(), false);
    }

    @Command(name = "remove", description = "Remove it. Its members stay deployed, and its history is kept.")
    void remove(@Mixin Change change) {
        if (!change.yes) {
            cli.terminal.confirm("Remove " + change.name, endpoints().consequencesOfRemoving(change.name()));
        }
        EndpointSummary last = endpoints().get(change.name());
        Optional<Problem> unfinished = endpoints().remove(change.name(), change.reason);
        if (cli.json) {
            cli.terminal.json(EndpointJson.of(last));
        }
        cli.terminal.note(unfinished
                .map(problem -> "Its route is not gone yet. " + problem)
                .orElse("Removed " + change.name + "."));
    }

    @Command(name = "show", description = "Show its members' traffic, its rollout's evidence and its history.")
    void show(@Parameters(paramLabel = "NAME") String name) {
        print(EndpointName.parse(name), true);
    }

    @Command(name = "list", description = "List the endpoints.")
    void list() {
        List<EndpointSummary> all = endpoints().list();
        if (cli.json) {
            cli.terminal.json(all.stream().map(EndpointJson::of).toList());
        } else if (all.isEmpty()) {
            cli.terminal.note("There is no endpoint yet. See `paddock endpoint create --help`.");
        } else {
            cli.terminal.table(
                    Stream.concat(Stream.of("State"), EndpointSummary.COLUMNS.stream())
                            .toList(),
                    all.stream()
                            .map(one -> Stream.concat(Stream.of(one.state()), one.cells().stream())
                                    .toList()));
        }
    }

    private void print(EndpointName name, boolean withHistory) {
        EndpointSummary summary = endpoints().get(name);
        List<HistoryEntry> history = withHistory ? endpoints().history(name) : List.of();
        if (cli.json) {
            ObjectNode json = EndpointJson.of(summary);
            cli.terminal.json(withHistory ? json.set("history", SubmissionJson.history(history)) : json);
            return;
        }
        cli.terminal.result(
                name + ": " + summary.state() + ", " + summary.endpoint().describeRoute());
        summary.remark().ifPresent(cli.terminal::result);
        cli.terminal.table(
                EndpointSummary.MemberSummary.COLUMNS,
                summary.members().stream()
                        .map(member -> member.cells(cli.services().submissions().now())));
        Optional.ofNullable(summary.endpoint().rollout()).ifPresent(rollout -> {
            cli.terminal.result("\n" + rollout.describe());
            if (!rollout.evidence().checks().isEmpty()) {
                cli.terminal.table(
                        Evidence.Check.COLUMNS,
                        rollout.evidence().checks().stream().map(Evidence.Check::cells));
            }
        });
        if (withHistory) {
            cli.terminal.result("");
            cli.terminal.table(
                    List.of("When", "Who", "What", "Why"),
                    history.stream()
                            .map(entry -> List.of(
                                    Units.timestamp(entry.at(), ZoneId.systemDefault()),
                                    entry.actor(),
                                    entry.event(),
                                    entry.reason())));
        }
    }

    private Endpoints endpoints() {
        return cli.services().endpoints();
    }
}
