package dev.paddock.model.monitoring.cost;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one GPU costs for an hour, in the team's own currency, by type. */
public record GpuPrices(Map<String, Double> byType) {
    /** Stands for every type that has no price of its own. */
    public static final String ANY = "default";

    public static final List<FormField> FIELDS = List.of(
            FormField.of(
                            "gpu_type",
                            "GPU type",
                            Rule.matching("\\p{Alnum}[\\w ./-]{0,99}", "a GPU type as nodes are labelled, or default"),
                            "As nodes are labelled, or default for every other.")
                    .byDefault(ANY),
            FormField.of(
                    "price",
                    "Price per GPU-hour",
                    Rule.number(value -> value >= 0 && value <= 1e6, "from 0 to 1,000,000"),
                    "In your own currency. Leave it empty to remove the price."));

    /** @param price null to remove it */
    public record Change(String gpuType, @Nullable Double price) {
        /** @throws InvalidFieldsException with every mistake */
        public static Change read(Map<String, String> values) {
            var fields = new FormValues(FIELDS, values);
            var change = new Change(fields.get("gpu_type", String.class), fields.given("price", Double.class));
            fields.finish("The price");
            return change;
        }
    }

    /** Null if the type has no price. No GPUs cost nothing. */
    public @Nullable Double of(String type, double gpuHours) {
        Double price = byType.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(type))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(byType.get(ANY));
        return gpuHours == 0 ? Double.valueOf(0) : price == null ? null : Double.valueOf(price * gpuHours);
    }

    public static String format(@Nullable Double money) {
        return money == null
                ? Units.MISSING
                : String.format(Locale.ROOT, money > 0 && money < 0.1 ? "%.4f" : "%,.2f", money);
    }
}
