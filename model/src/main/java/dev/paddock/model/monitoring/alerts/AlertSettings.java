package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which rules are on, and their thresholds. A deployment inherits what it leaves out from its target.
 *
 * @param latencyBudgetS null for the target's own
 */
public record AlertSettings(
        Set<AlertRule> off,
        double errorBudget,
        double slowBudget,
        @Nullable Double latencyBudgetS,
        Duration hungAfter,
        double capacityShare,
        double slowdown,
        Duration idleAfter) {
    public static final String INHERIT = "inherit";
    private static final Rule PERCENT = Rule.number(value -> value > 0 && value <= 100, "above 0 and at most 100");

    private static final List<FormField> THRESHOLDS = List.of(
            FormField.of("error_budget_percent", "Error budget, %", PERCENT, "The share of requests that may fail.")
                    .byDefault(0.5),
            FormField.of(
                    "latency_budget_s",
                    "Latency budget, s",
                    Rule.SECONDS,
                    "Longer is slow. By default the target's budget_s."),
            FormField.of("slow_budget_percent", "Slow budget, %", PERCENT, "The share of requests that may be slow.")
                    .byDefault(5),
            FormField.of("hung_after_s", "Hung after, s", Rule.integer(15, 3600), "With requests and no tokens.")
                    .byDefault(30),
            FormField.of("capacity_percent", "Near capacity at, %", PERCENT, "Of the profile's throughput.")
                    .byDefault(85),
            FormField.of(
                            "slowdown",
                            "Slower by a factor of",
                            Rule.number(value -> value > 1 && value <= 100, "above 1 and at most 100"),
                            "Against the profile's mean latency.")
                    .byDefault(1.5),
            FormField.of("idle_hours", "Idle after, h", Rule.integer(1, 8760), "With nothing served but probes.")
                    .byDefault(4));

    /** Those of a target, which include a deployment's. */
    public static final List<FormField> FIELDS = fields(_ -> true);

    public static final AlertSettings DEFAULTS = read(Map.of());

    public static List<FormField> fieldsOf(AlertScope scope) {
        return scope.path().isEmpty() ? FIELDS : fields(rule -> !rule.aboutTarget());
    }

    /** @throws InvalidFieldsException with every mistake */
    public static AlertSettings read(Map<String, String> values) {
        var fields = new FormValues(FIELDS, values);
        var settings = new AlertSettings(
                Stream.of(AlertRule.values())
                        .filter(rule ->
                                fields.get(Units.word(rule), String.class).equals("off"))
                        .collect(Collectors.toUnmodifiableSet()),
                fields.get("error_budget_percent", Double.class) / 100,
                fields.get("slow_budget_percent", Double.class) / 100,
                fields.given("latency_budget_s", Double.class),
                Duration.ofSeconds(fields.get("hung_after_s", Integer.class)),
                fields.get("capacity_percent", Double.class) / 100,
                fields.get("slowdown", Double.class),
                Duration.ofHours(fields.get("idle_hours", Integer.class)));
        fields.finish("The alert rules");
        return settings;
    }

    public boolean on(AlertRule rule) {
        return !off.contains(rule);
    }

    private static List<FormField> fields(Predicate<AlertRule> wanted) {
        return Stream.concat(
                        Stream.of(AlertRule.values())
                                .filter(wanted)
                                .map(rule -> FormField.choice(
                                        Units.word(rule),
                                        rule.title().substring(0, 1).toUpperCase(Locale.ROOT)
                                                + rule.title().substring(1),
                                        List.of(INHERIT, "on", "off"),
                                        rule.meaning())),
                        THRESHOLDS.stream())
                .toList();
    }
}
