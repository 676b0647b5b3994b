package dev.paddock.app.cli.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.FormOptions;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.policy.DeploymentManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The subcommands of {@code policy}. Each ends by showing the policy and what it would do now. */
@Command(sortOptions = false, abbreviateSynopsis = true)
public final class PolicyCommand implements Runnable {
    private enum Verb {
        SHOW,
        PREVIEW,
        SET,
        ON,
        OFF
    }

    /** Only holds subcommands. */
    @Command(
            name = "policy",
            description = "The deployment manager: deactivate weak or unsafe models, and tear down old ones.")
    static final class Verbs {}

    @Option(names = "--target", paramLabel = "NAME", description = "By default, the default target.")
    private @Nullable String target;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask if it would remove something now.")
    private boolean yes;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Cli cli;
    private final Verb verb;

    private PolicyCommand(Cli cli, Verb verb) {
        this.cli = cli;
        this.verb = verb;
    }

    public static CommandLine of(Cli cli) {
        var policy = new CommandLine(new Verbs());
        for (Verb verb : Verb.values()) {
            var line = FormOptions.add(new CommandLine(new PolicyCommand(cli, verb)), fieldsOf(verb));
            line.getCommandSpec()
                    .usageMessage()
                    .description(
                            switch (verb) {
                                case SHOW -> "Show a target's policy, and what it would do now.";
                                case PREVIEW -> "The same with other rules, which are not saved.";
                                case SET -> "Change its rules. An empty value restores the default.";
                                case ON -> "Let the window and `paddock engine` carry it out.";
                                case OFF -> "Switch it off, and keep its rules.";
                            });
            policy.addSubcommand(Units.word(verb), line);
        }
        return policy;
    }

    @Override
    public void run() {
        DeploymentManager manager = cli.services().manager();
        String name = manager.nameOf(target);
        Policy saved = manager.policy(name);
        var values = new HashMap<>(DeploymentManager.values(saved));
        values.putAll(FormOptions.given(command, fieldsOf(verb)));
        Policy policy = Policy.read(verb == Verb.ON || (saved.enabled() && verb != Verb.OFF), values);
        List<Finding> findings = manager.preview(name, policy);
        if (verb != Verb.SHOW && verb != Verb.PREVIEW) {
            List<String> due = findings.stream()
                    .filter(Finding::due)
                    .map(Finding::describe)
                    .toList();
            if (policy.enabled() && !due.isEmpty() && !yes) {
                cli.terminal.confirm("Let the deployment manager do this on " + name, due);
            }
            manager.save(name, policy);
        }
        Optional<String> warning = manager.warning(name, policy);
        if (cli.json) {
            cli.terminal.json(json(name, policy, findings)
                    .putPOJO("warnings", warning.stream().toList()));
        } else {
            print(name, policy, findings);
            warning.ifPresent(cli.terminal::result);
        }
    }

    private static List<FormField> fieldsOf(Verb verb) {
        return verb == Verb.SHOW || verb == Verb.OFF ? List.of() : Policy.FIELDS;
    }

    private void print(String name, Policy policy, List<Finding> findings) {
        Map<String, String> values = DeploymentManager.values(policy);
        cli.terminal.result("The deployment manager of " + name
                + (policy.enabled() ? " is on, and acts while the window or `paddock engine` runs." : " is off."));
        cli.terminal.table(Policy.FIELDS.stream()
                .map(field -> List.of("", field.key(), values.getOrDefault(field.key(), Units.MISSING)))
                .toList());
        cli.terminal.result(findings.isEmpty() ? "It would do nothing now." : "It would now:");
        findings.forEach(finding -> cli.terminal.result("  " + finding.describe()));
    }

    private static ObjectNode json(String name, Policy policy, List<Finding> findings) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("target", name)
                .put("enabled", policy.enabled())
                .put("pool", Units.word(policy.pool()))
                .put("min_battles", policy.minBattles())
                .put("top_k", policy.topK())
                .put("floor", policy.floor())
                .put("min_safety", policy.minSafety())
                .put("teardown_after_days", policy.teardownAfterDays())
                .put("max_removals", policy.maxRemovals());
        ArrayNode preview = json.putArray("preview");
        findings.forEach(finding -> preview.addObject()
                .put("submission_id", finding.id().toString())
                .put("action", Units.word(finding.action()))
                .put("evidence", finding.evidence())
                .put("spared", finding.spared()));
        return json;
    }
}
