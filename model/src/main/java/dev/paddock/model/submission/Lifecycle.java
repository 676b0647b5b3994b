package dev.paddock.model.submission;

import static dev.paddock.model.submission.StageKind.CHECK;
import static dev.paddock.model.submission.StageKind.DELETE_WEIGHTS;
import static dev.paddock.model.submission.StageKind.RELEASE;
import static dev.paddock.model.submission.StageKind.STRESS;
import static dev.paddock.model.submission.StageKind.TEMPLATE;
import static dev.paddock.model.submission.StageKind.UPLOAD;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The runs that take a submission from one status to the next, with their stages. */
public enum Lifecycle {
    DEPLOY(RunKind.Purpose.DEPLOY),
    /** Releases first, because the server it replaces may be hung or not yet gone. */
    REACTIVATE(RunKind.Purpose.DEPLOY),
    SCALE(RunKind.Purpose.MAINTAIN),
    DEACTIVATE(RunKind.Purpose.MAINTAIN),
    /** Frees what a failed or cancelled run took. */
    CLEANUP(RunKind.Purpose.MAINTAIN),
    TEARDOWN(RunKind.Purpose.MAINTAIN);

    private final RunKind.Purpose purpose;

    Lifecycle(RunKind.Purpose purpose) {
        this.purpose = purpose;
    }

    public RunKind kind() {
        return new RunKind(Units.word(this), purpose);
    }

    public boolean isKindOf(Run run) {
        return run.kind().equals(kind());
    }

    /** Named as the spec's platform names them. */
    public List<StageRun> stages(Spec spec) {
        List<StageKind> kinds = switch (this) {
            case DEPLOY -> List.of(CHECK, UPLOAD, TEMPLATE, StageKind.DEPLOY, STRESS);
            case REACTIVATE -> List.of(RELEASE, CHECK, UPLOAD, TEMPLATE, StageKind.DEPLOY, STRESS);
            case SCALE -> List.of(StageKind.SCALE);
            case DEACTIVATE, CLEANUP -> List.of(RELEASE);
            case TEARDOWN -> List.of(RELEASE, DELETE_WEIGHTS);
        };
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> StageRun.queued(
                        i, kinds.get(i).stageName(spec), kinds.get(i).title()))
                .toList();
    }

    /** The status that finishing this run gives its submission, if it gives one. */
    public Optional<Status> result() {
        return switch (this) {
            case DEPLOY, REACTIVATE -> Optional.of(Status.DEPLOYED);
            case DEACTIVATE -> Optional.of(Status.INACTIVE);
            case TEARDOWN -> Optional.of(Status.TORNDOWN);
            case SCALE, CLEANUP -> Optional.empty();
        };
    }

    /** The stages of a retry: it keeps what is done, except the server, which clean-up has since removed. */
    public static List<StageRun> stagesForRetry(Run failed) {
        return failed.stages().stream()
                .map(stage -> stage.state() == RunState.DONE
                                && !StageKind.named(stage.name()).equals(Optional.of(StageKind.DEPLOY))
                        ? stage
                        : StageRun.queued(stage.position(), stage.name(), stage.title()))
                .toList();
    }
}
