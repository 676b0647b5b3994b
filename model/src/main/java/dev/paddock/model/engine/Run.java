package dev.paddock.model.engine;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One pass of a submission through a pipeline.
 *
 * @param reason why it was asked for, which the history repeats when it ends
 * @param problem why it failed, is retrying or is blocked
 */
public record Run(
        long id,
        SubmissionId submission,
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

    /** The stages of a retry: it keeps what is done, except the server, which clean-up has since removed. */
    public List<StageRun> stagesForRetry() {
        return stages.stream()
                .map(stage -> stage.state() == RunState.DONE
                                && !StageKind.named(stage.name()).equals(Optional.of(StageKind.DEPLOY))
                        ? stage
                        : StageRun.queued(stage.position(), stage.name()))
                .toList();
    }
}
