package dev.paddock.services.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.db.PostgresAddress;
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
        Local local) {
    private static final List<String> ON_OR_OFF = List.of("yes", "no");
    private static final List<String> SCREENS = List.of("overview", "submissions");
    private static final List<String> PROFILING = List.of("auto", "manual");

    /** By their dotted paths, a section's together. */
    public static final List<FormField> FIELDS = List.of(
            FormField.text("database", "Team database", "postgresql://USER@HOST:PORT/DATABASE; see docs/team.md.", ""),
            FormField.text(
                    "kubeconfig", "Kubeconfig", "This computer's, in place of the file that each target names.", ""),
            FormField.choice("window.start_screen", "Start on", "The screen that the window opens with.", SCREENS),
            FormField.choice(
                    "window.notifications", "Desktop notifications", "While the window is not in front.", ON_OR_OFF),
            FormField.choice(
                    "engine.clusters", "Work on clusters", "No leaves the clusters' runs to other engines.", ON_OR_OFF),
            FormField.text("engine.stage_attempts", "Attempts", "At a stage, and so stress rounds.", 3),
            FormField.text("engine.retry_delay_s", "First pause, s", "It doubles after each attempt, up to 60.", 2),
            FormField.text(
                    "local.max_parallel_runs",
                    "Deployments at once",
                    "Teardown and deactivation never wait for a slot.",
                    2),
            FormField.text(
                    "local.start_timeout_s",
                    "Start time-out, s",
                    "From starting a server to its first completion.",
                    900),
            FormField.text("local.stress_requests", "Stress requests", "In a round.", 5),
            FormField.text("local.stress_timeout_s", "Request time-out, s", "For each stress or chat request.", 120),
            FormField.text("local.gate_p50_s", "Gate: p50, s", "The stress check's p50 must stay under it.", ""),
            FormField.text("local.gate_p95_s", "Gate: p95, s", "The same for p95.", ""),
            FormField.text("local.gate_p99_s", "Gate: p99, s", "The same for p99.", ""),
            FormField.text("local.gate_failures", "Gate: failures", "How many requests of the check may fail.", 0),
            FormField.choice("local.profile", "Profile", "After each deployment, or only when asked.", PROFILING),
            FormField.text(
                    "local.budget_s",
                    "Budget, s",
                    "The mean latency that a profile looks for.",
                    LoadPlan.BUDGET_SECONDS),
            FormField.text("local.llama_server", "llama-server", "A name on the PATH, or a full path.", "llama-server"),
            FormField.text("local.vllm", "vLLM", "A name on the PATH, or a full path.", "vllm"));

    public record Window(boolean startsOnSubmissions, boolean notifications) {}

    public record Local(
            int maxParallelRuns,
            Duration startTimeout,
            StressPlan stress,
            Profiling profiling,
            String llamaServer,
            String vllm) {}

    /** @throws InvalidFieldsException with every mistake */
    public static Settings read(Map<?, ?> document, String origin) {
        var fields = new Fields(document);
        Fields window = fields.section("window");
        Fields engine = fields.section("engine");
        Fields local = fields.section("local");
        var settings = new Settings(
                database(fields),
                fields.name("kubeconfig"),
                new Window(
                        "submissions".equals(window.choice("start_screen", SCREENS)),
                        window.flag("notifications", true)),
                engine.flag("clusters", true),
                new RetryPolicy(engine.integer("stage_attempts", 3, 1, 100), seconds(engine, "retry_delay_s", 2)),
                new Local(
                        local.integer("max_parallel_runs", 2, 1, 10_000),
                        seconds(local, "start_timeout_s", 900),
                        new StressPlan(
                                local.integer("stress_requests", 5, 1, 10_000),
                                seconds(local, "stress_timeout_s", 120),
                                Gate.of(
                                        rank -> local.seconds(Gate.key(rank)),
                                        local.integer("gate_failures", 0, 0, 10_000))),
                        new Profiling(
                                !"manual".equals(local.choice("profile", PROFILING)),
                                requireNonNullElse(local.seconds("budget_s"), LoadPlan.BUDGET_SECONDS)),
                        requireNonNullElse(local.name("llama_server"), "llama-server"),
                        requireNonNullElse(local.name("vllm"), "vllm")));
        fields.finish(origin);
        return settings;
    }

    private static @Nullable String database(Fields fields) {
        String address = fields.name("database");
        try {
            var _ = Optional.ofNullable(address).map(PostgresAddress::parse);
        } catch (BadInputException e) {
            fields.reject("database", String.valueOf(e.getMessage()));
        }
        return address;
    }

    private static Duration seconds(Fields fields, String key, double fallback) {
        return Duration.ofMillis(Math.round(requireNonNullElse(fields.seconds(key), fallback) * 1000));
    }
}
