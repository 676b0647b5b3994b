package dev.paddock.services.engine;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.targets.TargetId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run is queued with. */
public record RunRequest(
        Subject subject,
        TargetId target,
        RunKind kind,
        List<StageRun> stages,
        @Nullable Record parameters,
        String actor,
        String reason) {
    /** @param parameters stored as JSON under its components' names, and given back by {@link StageContext#parameters} */
    public RunRequest with(Record parameters) {
        return new RunRequest(subject, target, kind, stages, parameters, actor, reason);
    }
}
