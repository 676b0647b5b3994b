package dev.paddock.model.problem;

import java.util.List;

/**
 * A cause and the way out. Every failure a user sees is one of these.
 *
 * @param lastOutput the last lines of the job or server that failed, if one did
 */
public record Problem(String cause, String nextStep, List<String> lastOutput) {
    public Problem {
        lastOutput = List.copyOf(lastOutput);
    }

    public Problem(String cause, String nextStep) {
        this(cause, nextStep, List.of());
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
