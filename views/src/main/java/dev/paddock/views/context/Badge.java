package dev.paddock.views.context;

import dev.paddock.model.engine.RunState;
import dev.paddock.model.history.EventType;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;

/** A status as it is always shown: icon, word and colour. */
public record Badge(Icon icon, String word, Tone tone) {
    public static Badge of(SubmissionState state) {
        Submission submission = state.submission();
        if (state.openRun().filter(run -> run.shownState().held()).isPresent()) {
            return of(state.openRun().orElseThrow().shownState());
        }
        if (state.leaving()) {
            return new Badge(
                    Icon.RUNNING,
                    state.hasOpen(Lifecycle.TEARDOWN.kind()) ? "tearing down" : "deactivating",
                    Tone.ACCENT);
        }
        String word = submission.notAnswering() ? "not answering" : Units.word(submission.status());
        Badge badge = switch (submission.status()) {
            case PENDING -> new Badge(Icon.RUNNING, word, Tone.ACCENT);
            case DEPLOYED ->
                submission.notAnswering()
                        ? new Badge(Icon.WARNING, word, Tone.DANGER)
                        : new Badge(Icon.DONE, word, Tone.SUCCESS);
            case FAILED -> new Badge(Icon.FAILED, word, Tone.DANGER);
            case INACTIVE -> new Badge(Icon.PAUSED, word, Tone.NEUTRAL);
            case TORNDOWN -> new Badge(Icon.REMOVED, "torn down", Tone.NEUTRAL);
        };
        return submission.isProtected() ? new Badge(Icon.PROTECTED, badge.word + ", protected", badge.tone) : badge;
    }

    public static Badge of(RunState state) {
        String word = Units.word(state);
        return switch (state) {
            case QUEUED, SKIPPED -> new Badge(Icon.QUEUED, word, Tone.NEUTRAL);
            case RUNNING -> new Badge(Icon.RUNNING, word, Tone.ACCENT);
            case RETRYING -> new Badge(Icon.RETRY, word, Tone.WARNING);
            case WAITING -> new Badge(Icon.WAITING, word, Tone.WARNING);
            case BLOCKED -> new Badge(Icon.BLOCKED, word, Tone.WARNING);
            case DONE -> new Badge(Icon.DONE, word, Tone.SUCCESS);
            case FAILED -> new Badge(Icon.FAILED, word, Tone.DANGER);
            case UNFINISHED -> new Badge(Icon.WARNING, word, Tone.NEUTRAL);
            case CANCELLED -> new Badge(Icon.CANCELLED, word, Tone.NEUTRAL);
        };
    }

    /** An entry of the history, so that trouble stands out from routine. */
    public static Badge of(EventType type, String label) {
        return switch (type) {
            case NOT_ANSWERING -> new Badge(Icon.OFFLINE, label, Tone.DANGER);
            case FAILED -> new Badge(Icon.FAILED, label, Tone.DANGER);
            case ROLLED_BACK -> new Badge(Icon.UNDO, label, Tone.DANGER);
            case BLOCKED, FOLLOW_UP_FAILED, UNDECIDED -> new Badge(Icon.WARNING, label, Tone.WARNING);
            case DEPLOYED, ANSWERING, PROMOTED -> new Badge(Icon.DONE, label, Tone.SUCCESS);
            case NOTE -> new Badge(Icon.NOTE, label, Tone.ACCENT);
            case PENDING -> new Badge(Icon.START, label, Tone.NEUTRAL);
            case IMPORTED -> new Badge(Icon.IMPORT, label, Tone.NEUTRAL);
            case CANCELLED -> new Badge(Icon.CANCELLED, label, Tone.NEUTRAL);
            case DEACTIVATING, INACTIVE -> new Badge(Icon.PAUSED, label, Tone.NEUTRAL);
            case TEARING_DOWN, TORNDOWN -> new Badge(Icon.REMOVED, label, Tone.NEUTRAL);
            case PROTECTED, UNPROTECTED, OTHER -> new Badge(Icon.INFO, label, Tone.NEUTRAL);
        };
    }
}
