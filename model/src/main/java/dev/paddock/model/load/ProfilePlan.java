package dev.paddock.model.load;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a profile is asked to measure.
 *
 * @param batchSizes empty to let the {@link Sweep} choose
 * @param requests for each batch size; null to let it choose
 */
public record ProfilePlan(
        List<Integer> batchSizes, @Nullable Integer requests, double budgetS) {

    private static final int MAX_SIZES = 64;

    public static final List<FormField> FIELDS = List.of(
            FormField.of(
                    "budget",
                    "Budget, s",
                    Rule.SECONDS,
                    "The mean latency to find the throughput at; by default the target's, or 3.7."),
            FormField.of(
                    "batch_sizes",
                    "Batch sizes",
                    Rule.text(
                            ProfilePlan::areSizes,
                            "up to " + MAX_SIZES + " whole numbers from 1 to " + LoadPlan.MAX_CONCURRENCY
                                    + ", such as 1,4,8"),
                    "Such as 1,4,8. By default it chooses until the budget lies between two."),
            FormField.of(
                    "requests",
                    "Requests",
                    Rule.integer(1, LoadPlan.MAX_REQUESTS),
                    "For each batch size. By default enough for steady figures."));

    public static ProfilePlan automatic(double budgetS) {
        return new ProfilePlan(List.of(), null, budgetS);
    }

    /** @throws InvalidFieldsException with every mistake */
    public static ProfilePlan read(Map<String, String> values, double standardBudget) {
        var fields = new FormValues(FIELDS, values);
        var plan = new ProfilePlan(
                words(requireNonNullElse(fields.given("batch_sizes", String.class), "")).stream()
                        .map(Integer::valueOf)
                        .distinct()
                        .sorted()
                        .toList(),
                fields.given("requests", Integer.class),
                requireNonNullElse(fields.given("budget", Double.class), standardBudget));
        fields.finish("The profile");
        return plan;
    }

    private static boolean areSizes(String text) {
        List<String> words = words(text);
        return !words.isEmpty()
                && words.size() <= MAX_SIZES
                && words.stream()
                        .allMatch(word -> word.matches("\\d{1,4}")
                                && Integer.parseInt(word) >= 1
                                && Integer.parseInt(word) <= LoadPlan.MAX_CONCURRENCY);
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("[,\\s]+")).filter(word -> !word.isEmpty()).toList();
    }
}
