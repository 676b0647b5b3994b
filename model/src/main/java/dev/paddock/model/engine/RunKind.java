package dev.paddock.model.engine;

import static dev.paddock.model.submission.StageKind.CHECK;
import static dev.paddock.model.submission.StageKind.DELETE_WEIGHTS;
import static dev.paddock.model.submission.StageKind.RELEASE;
import static dev.paddock.model.submission.StageKind.STRESS;
import static dev.paddock.model.submission.StageKind.TEMPLATE;
import static dev.paddock.model.submission.StageKind.UPLOAD;

import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Status;
import java.util.List;
import java.util.Optional;

/** The pipelines. */
public enum RunKind {
    DEPLOY,
    /** Releases first, because the server it replaces may be hung or not yet gone. */
    REACTIVATE,
    SCALE,
    SAFETY,
    BATTLES,
    PROFILE,
    DEACTIVATE,
    /** Frees what a failed or cancelled run took. */
    CLEANUP,
    TEARDOWN,
    /** Read from a page, and never run. */
    IMPORTED;

    public List<StageKind> stages() {
        return switch (this) {
            case DEPLOY -> List.of(CHECK, UPLOAD, TEMPLATE, StageKind.DEPLOY, STRESS);
            case REACTIVATE -> List.of(RELEASE, CHECK, UPLOAD, TEMPLATE, StageKind.DEPLOY, STRESS);
            case IMPORTED -> List.of();
            case SCALE -> List.of(StageKind.SCALE);
            case SAFETY -> List.of(StageKind.SAFETY);
            case BATTLES -> List.of(StageKind.BATTLES);
            case PROFILE -> List.of(StageKind.PROFILE);
            case DEACTIVATE, CLEANUP -> List.of(RELEASE);
            case TEARDOWN -> List.of(RELEASE, DELETE_WEIGHTS);
        };
    }

    /** Such a run measures a model that is serving. It may fail, which changes no status. */
    public boolean followsUp() {
        return this == SAFETY || this == BATTLES || this == PROFILE;
    }

    /** Such runs count against the target's limit on parallel runs, and their failure is the submission's. */
    public boolean takesCompute() {
        return this == DEPLOY || this == REACTIVATE;
    }

    /** The status that finishing this run gives its submission, if it gives one. */
    public Optional<Status> result() {
        return switch (this) {
            case DEPLOY, REACTIVATE -> Optional.of(Status.DEPLOYED);
            case DEACTIVATE -> Optional.of(Status.INACTIVE);
            case TEARDOWN -> Optional.of(Status.TORNDOWN);
            case SCALE, SAFETY, BATTLES, PROFILE, CLEANUP, IMPORTED -> Optional.empty();
        };
    }
}
