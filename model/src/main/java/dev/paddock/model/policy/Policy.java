package dev.paddock.model.policy;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.rating.Pool;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the deployment manager may do on one target. A rule that is null is not applied. The components' names, but for
 * {@code enabled}, are the keys of {@link #FIELDS}.
 */
public record Policy(
        boolean enabled,
        Pool pool,
        int minBattles,
        @Nullable Integer topK,
        @Nullable Double floor,
        @Nullable Double minSafety,
        @Nullable Double teardownAfterDays,
        int maxRemovals) {

    public static final Policy OFF = new Policy(false, Pool.PEOPLE, 5000, null, null, null, null, 2);

    public static final List<FormField> FIELDS = List.of(
            FormField.choice(
                    "pool",
                    "Battles counted",
                    Pool.words(),
                    "people is Arena votes and imported votes; judge and mixed trust a model."),
            FormField.of(
                            "min_battles",
                            "Enough battles",
                            Rule.integer(1, Integer.MAX_VALUE),
                            "With fewer, a model is never deactivated for its rating.")
                    .byDefault(OFF.minBattles),
            FormField.of(
                    "top_k",
                    "Keep the top",
                    Rule.integer(1, Integer.MAX_VALUE),
                    "Deactivate a model once this many that serve here are surely better."),
            FormField.of(
                    "floor",
                    "Rating floor",
                    Rule.number(elo -> Math.abs(elo) <= 100_000, "of rating points"),
                    "Deactivate a model whose whole interval is below this rating."),
            FormField.of(
                    "min_safety",
                    "Safety floor",
                    Rule.number(p -> p > 0 && p <= 1, "above 0, up to 1"),
                    "Deactivate a model whose family-friendly score is surely below this, from 0 to 1."),
            FormField.of(
                    "teardown_after_days",
                    "Tear down after",
                    Rule.number(days -> days >= 0.01 && days <= 3650, "of days from 0.01 to 3650"),
                    "Days of being inactive. This deletes weights, and cannot be undone."),
            FormField.of(
                            "max_removals",
                            "Removals an hour",
                            Rule.integer(1, 1000),
                            "Deactivations and teardowns together, the worst first.")
                    .byDefault(OFF.maxRemovals));

    /** @throws InvalidFieldsException with every mistake */
    public static Policy read(boolean enabled, Map<String, String> values) {
        var fields = new FormValues(FIELDS, values);
        var policy = new Policy(
                enabled,
                fields.constant("pool", Pool.class),
                fields.get("min_battles", Integer.class),
                fields.given("top_k", Integer.class),
                fields.given("floor", Double.class),
                fields.given("min_safety", Double.class),
                fields.given("teardown_after_days", Double.class),
                fields.get("max_removals", Integer.class));
        fields.finish("The policy");
        return policy;
    }

    public Policy switched(boolean on) {
        return new Policy(on, pool, minBattles, topK, floor, minSafety, teardownAfterDays, maxRemovals);
    }

    public boolean hasRule() {
        return topK != null || floor != null || minSafety != null || teardownAfterDays != null;
    }
}
