package dev.paddock.model.problem;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cause and the way out. Every failure a user sees is one of these.
 *
 * @param lastOutput the last lines of the job or server that failed, if one did
 * @param shortage null unless it is a lack of room that another spec could avoid
 */
public record Problem(
        String cause,
        String nextStep,
        List<String> lastOutput,
        @Nullable Shortage shortage) {
    public Problem {
        lastOutput = List.copyOf(lastOutput);
    }

    public Problem(String cause, String nextStep) {
        this(cause, nextStep, List.of());
    }

    public Problem(String cause, String nextStep, List<String> lastOutput) {
        this(cause, nextStep, lastOutput, null);
    }

    public Problem with(@Nullable Shortage lack) {
        return new Problem(cause, nextStep, lastOutput, lack);
    }

    /** On several lines, with the last output. */
    public String inFull() {
        String output = lastOutput.isEmpty() ? "" : "\nLast output:\n  " + String.join("\n  ", lastOutput);
        return cause + output + "\nNext: " + nextStep;
    }

    @Override
    public String toString() {
        return cause + " " + nextStep;
    }
}
