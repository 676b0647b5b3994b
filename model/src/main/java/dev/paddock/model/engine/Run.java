package dev.paddock.model.engine;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.targets.TargetId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One pass of a subject through a pipeline.
 *
 * @param reason why it was asked for, which the history repeats when it ends
 * @param problem why it failed, is retrying or is blocked
 */
public record Run(
        long id,
        Subject subject,
        TargetId target,
        RunKind kind,
        RunState state,
        String requestedBy,
        String reason,
        @Nullable Problem problem,
        List<StageRun> stages) {

    public Run {
        stages = List.copyOf(stages);
    }

    /** The first stage that is not done. */
    public Optional<StageRun> currentStage() {
        return stages.stream().filter(stage -> stage.state() != RunState.DONE).findFirst();
    }

    /** Its state for people: a held run stays held while the engine looks whether the obstacle is still there. */
    public RunState shownState() {
        return currentStage().map(StageRun::state).filter(RunState::held).orElse(state);
    }
}
