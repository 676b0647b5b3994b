package dev.paddock.services.engine;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.targets.TargetId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run is queued with.
 *
 * @param resource what it shares with the runs of other subjects, which then take turns; null for nothing
 */
public record RunRequest(
        Subject subject,
        TargetId target,
        RunKind kind,
        List<StageRun> stages,
        @Nullable Record parameters,
        String actor,
        String reason,
        @Nullable String resource) {
    public RunRequest(
            Subject subject, TargetId target, RunKind kind, List<StageRun> stages, String actor, String reason) {
        this(subject, target, kind, stages, null, actor, reason, null);
    }

    public RunRequest on(@Nullable String shared) {
        return new RunRequest(subject, target, kind, stages, parameters, actor, reason, shared);
    }

    /** @param parameters stored as JSON under its components' names, and given back by {@link StageContext#parameters} */
    public RunRequest with(Record parameters) {
        return new RunRequest(subject, target, kind, stages, parameters, actor, reason, resource);
    }
}
