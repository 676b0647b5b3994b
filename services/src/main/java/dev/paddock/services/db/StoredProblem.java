package dev.paddock.services.db;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Shortage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Problem}. Its keys are released, and never change. */
public record StoredProblem(
        String cause,
        String nextStep,
        List<String> lastOutput,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable StoredShortage shortage) {
    public static final JsonColumn<Problem> COLUMN =
            new JsonColumn<>("problem", StoredProblem.class, StoredProblem::of, StoredProblem::value);

    record StoredShortage(Shortage.Kind kind, @Nullable Integer tokens) {}

    static StoredProblem of(Problem value) {
        Shortage lack = value.shortage();
        return new StoredProblem(
                value.cause(),
                value.nextStep(),
                value.lastOutput(),
                lack == null ? null : new StoredShortage(lack.kind(), lack.tokens()));
    }

    Problem value() {
        return new Problem(
                cause,
                nextStep,
                lastOutput,
                shortage == null ? null : new Shortage(shortage.kind(), shortage.tokens()));
    }
}
