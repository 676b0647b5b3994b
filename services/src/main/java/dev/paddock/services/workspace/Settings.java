package dev.paddock.services.workspace;

import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.db.PostgresAddress;
import dev.paddock.services.targets.LocalSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code settings.yaml}, with defaults filled in.
 *
 * @param database a team's PostgreSQL; null for the workspace's own file
 * @param kubeconfig in place of the file that each target names, which may be a teammate's
 */
public record Settings(
        @Nullable String database,
        @Nullable String kubeconfig,
        Window window,
        boolean worksOnClusters,
        RetryPolicy retry,
        LocalSettings local) {
    private static final List<String> SCREENS = List.of("overview", "submissions");
    private static final List<String> PROFILING = List.of("auto", "manual");

    /** By their dotted paths, a section's together. */
    public static final List<FormField> FIELDS = List.of(
            FormField.of(
                    "database",
                    "Team database",
                    new Rule(Settings::database, List.of()),
                    "postgresql://USER@HOST:PORT/DATABASE; see docs/team.md."),
            FormField.of(
                    "kubeconfig",
                    "Kubeconfig",
                    Rule.TEXT,
                    "This computer's, in place of the file that each target names."),
            FormField.choice("window.start_screen", "Start on", SCREENS, "The screen that the window opens with."),
            FormField.flag("window.notifications", "Desktop notifications", "While the window is not in front.")
                    .byDefault("yes"),
            FormField.flag("engine.clusters", "Work on clusters", "Off leaves the clusters' runs to other engines.")
                    .byDefault("yes"),
            FormField.of("engine.stage_attempts", "Attempts", Rule.integer(1, 100), "At a stage, and so stress rounds.")
                    .byDefault(3),
            FormField.of(
                            "engine.retry_delay_s",
                            "First pause, s",
                            Rule.SECONDS,
                            "It doubles after each attempt, up to 60.")
                    .byDefault(2),
            FormField.of(
                            "local.max_parallel_runs",
                            "Deployments at once",
                            Rule.integer(1, 10_000),
                            "Teardown and deactivation never wait for a slot.")
                    .byDefault(2),
            FormField.of(
                            "local.start_timeout_s",
                            "Start time-out, s",
                            Rule.SECONDS,
                            "From starting a server to its first completion.")
                    .byDefault(900),
            FormField.of("local.stress_requests", "Stress requests", Rule.integer(1, 10_000), "In a round.")
                    .byDefault(5),
            FormField.of(
                            "local.stress_timeout_s",
                            "Request time-out, s",
                            Rule.SECONDS,
                            "For each stress or chat request.")
                    .byDefault(120),
            FormField.of(
                    "local.gate_p50_s", "Gate: p50, s", Rule.SECONDS, "The stress check's p50 must stay under it."),
            FormField.of("local.gate_p95_s", "Gate: p95, s", Rule.SECONDS, "The same for p95."),
            FormField.of("local.gate_p99_s", "Gate: p99, s", Rule.SECONDS, "The same for p99."),
            FormField.of(
                            "local.gate_failures",
                            "Gate: failures",
                            Rule.integer(0, 10_000),
                            "How many requests of the check may fail.")
                    .byDefault(0),
            FormField.choice("local.profile", "Profile", PROFILING, "After each deployment, or only when asked."),
            FormField.of("local.budget_s", "Budget, s", Rule.SECONDS, "The mean latency that a profile looks for.")
                    .byDefault(LoadPlan.BUDGET_SECONDS),
            FormField.of("local.llama_server", "llama-server", Rule.TEXT, "A name on the PATH, or a full path.")
                    .byDefault("llama-server"),
            FormField.of("local.vllm", "vLLM", Rule.TEXT, "A name on the PATH, or a full path.")
                    .byDefault("vllm"));

    public record Window(boolean startsOnSubmissions, boolean notifications) {}

    /** @throws InvalidFieldsException with every mistake */
    public static Settings read(Map<?, ?> document, String origin) {
        var fields = new FormValues(FIELDS, document);
        var settings = new Settings(
                fields.given("database", String.class),
                fields.given("kubeconfig", String.class),
                new Window(
                        fields.get("window.start_screen", String.class).equals("submissions"),
                        fields.get("window.notifications", Boolean.class)),
                fields.get("engine.clusters", Boolean.class),
                new RetryPolicy(
                        fields.get("engine.stage_attempts", Integer.class), seconds(fields, "engine.retry_delay_s")),
                new LocalSettings(
                        fields.get("local.max_parallel_runs", Integer.class),
                        seconds(fields, "local.start_timeout_s"),
                        new StressPlan(
                                fields.get("local.stress_requests", Integer.class),
                                seconds(fields, "local.stress_timeout_s"),
                                Gate.of(
                                        rank -> fields.given("local." + Gate.key(rank), Double.class),
                                        fields.get("local.gate_failures", Integer.class))),
                        new Profiling(
                                fields.get("local.profile", String.class).equals("auto"),
                                fields.get("local.budget_s", Double.class)),
                        fields.get("local.llama_server", String.class),
                        fields.get("local.vllm", String.class)));
        fields.finish(origin);
        return settings;
    }

    private static @Nullable String database(Fields fields, String key) {
        String address = fields.name(key);
        try {
            var _ = Optional.ofNullable(address).map(PostgresAddress::parse);
        } catch (BadInputException e) {
            fields.reject(key, String.valueOf(e.getMessage()));
        }
        return address;
    }

    private static Duration seconds(FormValues fields, String key) {
        return Duration.ofMillis(Math.round(fields.get(key, Double.class) * 1000));
    }
}
