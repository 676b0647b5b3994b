package dev.paddock.model.policy;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.rating.Pool;
import java.util.List;
import java.util.Locale;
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
                    "people is Arena votes and imported votes; judge and mixed trust a model.",
                    Pool.words()),
            FormField.text(
                    "min_battles",
                    "Enough battles",
                    "With fewer, a model is never deactivated for its rating.",
                    OFF.minBattles),
            FormField.text(
                    "top_k",
                    "Keep the top",
                    "Deactivate a model once this many that serve here are surely better.",
                    ""),
            FormField.text(
                    "floor", "Rating floor", "Deactivate a model whose whole interval is below this rating.", ""),
            FormField.text(
                    "min_safety",
                    "Safety floor",
                    "Deactivate a model whose family-friendly score is surely below this, from 0 to 1.",
                    ""),
            FormField.text(
                    "teardown_after_days",
                    "Tear down after",
                    "Days of being inactive. This deletes weights, and cannot be undone.",
                    ""),
            FormField.text(
                    "max_removals",
                    "Removals an hour",
                    "Deactivations and teardowns together, the worst first.",
                    OFF.maxRemovals));

    /** @throws InvalidFieldsException with every mistake */
    public static Policy read(boolean enabled, Map<String, String> values) {
        Fields fields = FormField.read(FIELDS, values);
        String pool = fields.choice("pool", Pool.words());
        var policy = new Policy(
                enabled,
                pool == null ? OFF.pool : Pool.valueOf(pool.toUpperCase(Locale.ROOT)),
                fields.integer("min_battles", OFF.minBattles, 1, Integer.MAX_VALUE),
                fields.optionalInteger("top_k", 1, Integer.MAX_VALUE),
                fields.optionalNumber("floor", elo -> Math.abs(elo) <= 100_000, "of rating points"),
                fields.optionalNumber("min_safety", p -> p > 0 && p <= 1, "above 0, up to 1"),
                fields.optionalNumber(
                        "teardown_after_days", days -> days >= 0.01 && days <= 3650, "of days from 0.01 to 3650"),
                fields.integer("max_removals", OFF.maxRemovals, 1, 1000));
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
