package dev.paddock.model.monitoring.cost;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.load.Profile;
import dev.paddock.model.subject.SubmissionId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model's rating beside what its replies cost.
 *
 * @param cost of a million replies at its profile's capacity, so that a model is not judged by how little it was used
 * @param beatenBy a model that is at least as good on both counts and better on one, if there is any
 */
public record ModelValue(
        SubmissionId id, double elo, double cost, @Nullable SubmissionId beatenBy) {
    /** Empty unless it has a capacity on GPUs that have a price. */
    public static Optional<ModelValue> of(SubmissionId id, double elo, Profile profile, GpuPrices prices) {
        List<@Nullable Double> hourly = profile.hardware().gpuCounts().entrySet().stream()
                .<@Nullable Double>map(gpus -> prices.of(gpus.getKey(), gpus.getValue()))
                .toList();
        if (hourly.isEmpty() || hourly.stream().anyMatch(Objects::isNull)) {
            return Optional.empty();
        }
        double perHour = hourly.stream().mapToDouble(Objects::requireNonNull).sum();
        return profile.capacity().map(rate -> new ModelValue(id, elo, perHour / (rate * 3600) * 1e6, null));
    }

    /** The cheapest first, each with the best model that beats it. */
    public static List<ModelValue> ranked(List<ModelValue> models) {
        var ranked = new ArrayList<ModelValue>();
        ModelValue best = null;
        for (ModelValue model : models.stream()
                .sorted(Comparator.comparingDouble(ModelValue::cost).thenComparingDouble(one -> -one.elo))
                .toList()) {
            if (best == null || model.elo > best.elo) {
                best = model;
            }
            ranked.add(new ModelValue(
                    model.id, model.elo, model.cost, best.elo > model.elo || best.cost < model.cost ? best.id : null));
        }
        return ranked;
    }

    public static Chart chart(List<ModelValue> ranked) {
        return new Chart(
                "Elo against cost",
                new Chart.Axis("Cost of a million replies", Chart.Unit.NUMBER, true),
                new Chart.Axis("Elo", Chart.Unit.COUNT, false),
                List.of(
                        new Chart.Series("best at its cost", Chart.Shape.STEPS, Chart.colour(0), points(ranked, false)),
                        new Chart.Series("beaten on both", Chart.Shape.DOTS, Chart.colour(1), points(ranked, true))),
                List.of());
    }

    private static List<Chart.Point> points(List<ModelValue> ranked, boolean beaten) {
        return ranked.stream()
                .filter(model -> (model.beatenBy != null) == beaten)
                .map(model -> new Chart.Point(
                        model.cost,
                        model.elo,
                        model.id + ": " + Math.round(model.elo) + " Elo at " + GpuPrices.format(model.cost)
                                + (beaten ? ", beaten by " + model.beatenBy : "")))
                .toList();
    }
}
