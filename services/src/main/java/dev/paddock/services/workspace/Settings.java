package dev.paddock.services.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.latency.Gate;
import dev.paddock.model.latency.LoadPlan;
import dev.paddock.model.latency.StressPlan;
import dev.paddock.model.profile.Profiling;
import dev.paddock.model.run.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
        boolean worksOnClusters,
        RetryPolicy retry,
        Local local) {

    public record Local(
            int maxParallelRuns,
            Duration startTimeout,
            StressPlan stress,
            Profiling profiling,
            String llamaServer,
            String vllm) {}

    public static Settings read(Map<?, ?> document, String origin) {
        var fields = new Fields(document);
        Fields engine = fields.section("engine");
        Fields local = fields.section("local");
        var settings = new Settings(
                fields.name("database"),
                fields.name("kubeconfig"),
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
                                !"manual".equals(local.choice("profile", List.of("auto", "manual"))),
                                requireNonNullElse(local.seconds("budget_s"), LoadPlan.BUDGET_SECONDS)),
                        requireNonNullElse(local.name("llama_server"), "llama-server"),
                        requireNonNullElse(local.name("vllm"), "vllm")));
        fields.finish(origin);
        return settings;
    }

    private static Duration seconds(Fields fields, String key, double fallback) {
        return Duration.ofMillis(Math.round(requireNonNullElse(fields.seconds(key), fallback) * 1000));
    }
}
