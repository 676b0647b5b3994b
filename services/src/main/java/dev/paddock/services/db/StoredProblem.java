package dev.paddock.services.db;

import dev.paddock.model.problem.Problem;
import java.util.List;

/** The JSON in which the store keeps a {@link Problem}. Its keys are released, and never change. */
public record StoredProblem(String cause, String nextStep, List<String> lastOutput) {
    public static final JsonColumn<Problem> COLUMN =
            new JsonColumn<>("problem", StoredProblem.class, StoredProblem::of, StoredProblem::value);

    static StoredProblem of(Problem value) {
        return new StoredProblem(value.cause(), value.nextStep(), value.lastOutput());
    }

    Problem value() {
        return new Problem(cause, nextStep, lastOutput);
    }
}
