package dev.paddock.views.context;

import dev.paddock.model.engine.RunState;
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
}
