package dev.paddock.model.endpoint.rollout;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.monitoring.TimeRange;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a rollout proceeds, and how much worse its candidate may be.
 *
 * @param steps percents of the traffic, rising
 * @param automatic whether it promotes and rolls back by itself; the hard error limit holds either way
 * @param latencyMargin a share of the members' mean latency
 * @param preferenceMargin in Elo points
 */
public record RolloutPlan(
        List<Integer> steps,
        Duration stepTime,
        boolean automatic,
        Duration keepWarm,
        double latencyMargin,
        double errorMargin,
        double errorLimit,
        double safetyMargin,
        Preference preference,
        double preferenceMargin) {
    /** The store keeps these names. */
    public enum Preference {
        NONE,
        VOTES,
        JUDGE
    }

    private static final Rule SHARE = Rule.number(share -> share > 0 && share < 1, "above 0 and below 1");
    private static final Rule DURATION =
            Rule.matching("(?i)0*[1-9]\\d{0,4}\\s*[smhd]", "a duration such as 90s, 15m or 2h");
    private static final int MAX_STEPS = 20;

    public static final List<FormField> FIELDS = List.of(
            FormField.of(
                            "steps",
                            "Steps, %",
                            Rule.matching("\\d{1,3}(\\s*,\\s*\\d{1,3}){0," + MAX_STEPS + "}", "percents such as 10,50"),
                            "The new version's share of the traffic in each step.")
                    .byDefault("10,50"),
            FormField.of("step_time", "Time per step", DURATION, "The least that each step lasts.")
                    .byDefault("10m"),
            FormField.choice(
                    "decide",
                    "Decide",
                    List.of("auto", "manual"),
                    "With manual, a person promotes or rolls back. The error limit holds either way."),
            FormField.of(
                            "keep_warm",
                            "Keep the old version for",
                            DURATION,
                            "After a promotion; it is then deactivated.")
                    .byDefault("1h"),
            FormField.of(
                            "latency_margin",
                            "Latency margin",
                            Rule.number(share -> share > 0 && share <= 100, "above 0, such as 0.1"),
                            "How much slower it may be; 0.1 is a tenth.")
                    .byDefault(0.1),
            FormField.of("error_margin", "Error margin", SHARE, "How much higher its share of errors may be.")
                    .byDefault(0.01),
            FormField.of("error_limit", "Error limit", SHARE, "A share of errors that rolls it back at once.")
                    .byDefault(0.1),
            FormField.of("safety_margin", "Safety margin", SHARE, "How much lower its family-friendly score may be.")
                    .byDefault(0.03),
            FormField.choice(
                    "preference",
                    "Preference",
                    List.of("none", "votes", "judge"),
                    "Whether blind votes, or the judge's battles, must also find it no worse."),
            FormField.of(
                            "preference_margin",
                            "Preference margin",
                            Rule.number(points -> points > 0 && points <= 1000, "of Elo points above 0"),
                            "How many Elo points worse it may be.")
                    .byDefault(50));

    /** @throws InvalidFieldsException with every mistake */
    public static RolloutPlan read(Map<String, String> values) {
        var fields = new FormValues(FIELDS, values);
        // A last step of 100 is the promotion itself.
        List<Integer> given = Stream.of(fields.get("steps", String.class).split(","))
                .map(step -> Integer.valueOf(step.strip()))
                .toList();
        List<Integer> steps = given.getLast() == 100 ? given.subList(0, given.size() - 1) : given;
        if (steps.isEmpty()
                || steps.getFirst() < 1
                || steps.getLast() > 99
                || !steps.equals(steps.stream().distinct().sorted().toList())) {
            fields.reject("steps", "must rise from 1 to 99, so that the current version has traffic to compare with");
        }
        fields.finish("The rollout");
        return new RolloutPlan(
                steps,
                TimeRange.duration(fields.get("step_time", String.class)),
                fields.get("decide", String.class).equals("auto"),
                TimeRange.duration(fields.get("keep_warm", String.class)),
                fields.get("latency_margin", Double.class),
                fields.get("error_margin", Double.class),
                fields.get("error_limit", Double.class),
                fields.get("safety_margin", Double.class),
                fields.constant("preference", Preference.class),
                fields.get("preference_margin", Double.class));
    }
}
