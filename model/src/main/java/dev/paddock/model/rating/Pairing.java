package dev.paddock.model.rating;

import dev.paddock.model.subject.SubmissionId;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Draws the models whose battle would tell the most. Every model keeps some chance. */
public record Pairing(Map<String, Rating> ratings, RandomGenerator random) {
    /** The standard error of a model that has no rating, and the most that any counts for. */
    private static final double UNKNOWN = 350;

    /** A model, with a chance in proportion to the variance of its rating. */
    public SubmissionId leastCertain(List<SubmissionId> models) {
        return draw(models, this::variance);
    }

    /** One of {@code others}, favouring those that are uncertain, evenly matched, or in a group that it has not met. */
    public SubmissionId opponent(SubmissionId model, List<SubmissionId> others) {
        Rating own = ratings.get(model.toString());
        return draw(others, other -> {
            Rating theirs = ratings.get(other.toString());
            if (own == null || theirs == null || own.group() != theirs.group()) {
                return UNKNOWN * UNKNOWN;
            }
            double chance = own.chanceAgainst(theirs);
            return (variance(model) + variance(other)) * Math.max(0.01, 2 * chance * (1 - chance));
        });
    }

    private double variance(SubmissionId model) {
        Rating rating = ratings.get(model.toString());
        double error = rating == null ? UNKNOWN : Math.clamp(rating.standardError(), 1, UNKNOWN);
        return error * error;
    }

    private SubmissionId draw(List<SubmissionId> models, ToDoubleFunction<SubmissionId> weight) {
        double left = random.nextDouble(models.stream().mapToDouble(weight).sum());
        for (SubmissionId model : models) {
            left -= weight.applyAsDouble(model);
            if (left < 0) {
                return model;
            }
        }
        return models.getLast();
    }
}
