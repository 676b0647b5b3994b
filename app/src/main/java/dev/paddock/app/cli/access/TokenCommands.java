package dev.paddock.app.cli.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.access.Token;
import dev.paddock.model.text.Units;
import dev.paddock.services.access.Tokens;
import dev.paddock.services.io.Json;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code token} command and its subcommands. */
@Command(name = "token", description = "Issue and revoke tokens for the HTTP API.")
public final class TokenCommands {
    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;

    private TokenCommands(Cli cli) {
        this.cli = cli;
    }

    public static CommandLine of(Cli cli) {
        var line = new CommandLine(new TokenCommands(cli));
        FormOptions.add(requireNonNull(line.getSubcommands().get("create")), Token.FIELDS);
        return line;
    }

    @Command(name = "create", description = "Print a new token. Only its digest is kept.")
    void create(@Parameters(paramLabel = "NAME", description = "Who acts with it.") String name) {
        Tokens.Issued issued = cli.services()
                .tokens()
                .create(
                        name,
                        FormOptions.given(
                                requireNonNull(command.subcommands().get("create"))
                                        .getCommandSpec(),
                                Token.FIELDS));
        if (cli.json) {
            cli.terminal.json(json(issued.token()).put("token", issued.secret()));
        } else {
            cli.terminal.result(issued.secret());
        }
        cli.terminal.note("This is " + Units.word(issued.token().role()) + " token "
                + issued.token().id() + " of " + name + ". It cannot be shown again.");
    }

    @Command(name = "list", description = "List the tokens.")
    void list() {
        print(cli.services().tokens().list());
    }

    @Command(name = "revoke", description = "Revoke one token, or all of a name's. It holds within a second.")
    void revoke(@Parameters(paramLabel = "ID|NAME") String which) {
        print(cli.services().tokens().revoke(which));
    }

    private void print(List<Token> tokens) {
        if (cli.json) {
            cli.terminal.json(tokens.stream().map(TokenCommands::json).toList());
        } else if (tokens.isEmpty()) {
            cli.terminal.note("There is no token yet. See `paddock token create --help`.");
        } else {
            cli.terminal.table(
                    List.of("ID", "NAME", "ROLE", "QUOTA", "TARGET", "RATE", "STATE"),
                    tokens.stream()
                            .map(token -> List.of(
                                    token.id(),
                                    token.name(),
                                    Units.word(token.role()),
                                    token.onlyDeveloper() == null ? Units.MISSING : String.valueOf(token.quota()),
                                    requireNonNullElse(token.target(), Units.MISSING),
                                    token.rate() + "/s",
                                    token.revoked() ? "revoked" : "valid")));
        }
    }

    private static ObjectNode json(Token token) {
        return Json.MAPPER
                .createObjectNode()
                .put("id", token.id())
                .put("name", token.name())
                .put("role", Units.word(token.role()))
                .put("quota", token.onlyDeveloper() == null ? null : Integer.valueOf(token.quota()))
                .put("max_gpus", token.onlyDeveloper() == null ? null : Integer.valueOf(token.maxGpus()))
                .put("max_replicas", token.onlyDeveloper() == null ? null : Integer.valueOf(token.maxReplicas()))
                .putPOJO("endpoints", token.endpoints())
                .put("target", token.target())
                .put("rate", token.rate())
                .put("revoked", token.revoked());
    }
}
