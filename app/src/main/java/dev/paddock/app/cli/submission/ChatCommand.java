package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.submission.export.SubmissionJson;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "chat", description = "Get one reply, through the submission's formatter and best_of.")
final class ChatCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "ID")
    private SubmissionId id;

    @Parameters(index = "1", paramLabel = "MESSAGE")
    private String message;

    @Option(names = "--bot-name", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
    private String botName = Conversation.plain().botName();

    @Option(names = "--memory", paramLabel = "TEXT", description = "Who the bot is.")
    private String memory = Conversation.plain().memory();

    @Option(
            names = "--set",
            paramLabel = "FIELD=VALUE",
            description = "Try another sampling setting for this reply, such as temperature=0.7. Repeatable.")
    private List<String> assignments = List.of();

    private final Cli cli;

    ChatCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Conversation opening = Conversation.opening(botName, memory);
        Reply reply = cli.services()
                .chat()
                .chat(
                        id,
                        opening.with(opening.userName(), message),
                        assignments.stream().map(SpecOptions::parse).reduce(Map.of(), Documents::overlay));
        if (cli.json) {
            cli.terminal.json(SubmissionJson.reply(id, reply));
        } else {
            cli.terminal.result(reply.text());
            cli.terminal.note("(" + reply.describe() + ")");
        }
        return ExitCode.DONE;
    }
}
