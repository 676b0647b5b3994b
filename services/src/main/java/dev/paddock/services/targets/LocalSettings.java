package dev.paddock.services.targets;

import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
import java.time.Duration;

/** The {@code local} section of {@code settings.yaml}. */
public record LocalSettings(
        int maxParallelRuns,
        Duration startTimeout,
        StressPlan stress,
        Profiling profiling,
        String llamaServer,
        String vllm) {}
