package dev.paddock.model.load;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.InvalidFieldsException;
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
    public static final List<FormField> FIELDS = List.of(
            FormField.text(
                    "budget",
                    "Budget, s",
                    "The mean latency to find the throughput at; by default the target's, or 3.7.",
                    ""),
            FormField.text(
                    "batch_sizes",
                    "Batch sizes",
                    "Such as 1,4,8. By default it chooses until the budget lies between two.",
                    ""),
            FormField.text("requests", "Requests", "For each batch size. By default enough for steady figures.", ""));
    private static final int MAX_SIZES = 64;

    public static ProfilePlan automatic(double budgetS) {
        return new ProfilePlan(List.of(), null, budgetS);
    }

    /** @throws InvalidFieldsException with every mistake */
    public static ProfilePlan read(Map<String, String> values, double standardBudget) {
        Fields fields = FormField.read(FIELDS, values);
        List<String> words = Stream.of(fields.text("batch_sizes", "").split("[,\\s]+"))
                .filter(word -> !word.isEmpty())
                .toList();
        List<Integer> sizes = words.stream()
                .filter(word -> word.matches("\\d{1,4}"))
                .map(Integer::valueOf)
                .filter(size -> size >= 1 && size <= LoadPlan.MAX_CONCURRENCY)
                .toList();
        if (sizes.size() < words.size()
                || sizes.size() > MAX_SIZES
                || (sizes.isEmpty() && fields.raw("batch_sizes") != null)) {
            fields.reject(
                    "batch_sizes",
                    "must be up to " + MAX_SIZES + " whole numbers from 1 to " + LoadPlan.MAX_CONCURRENCY
                            + ", such as 1,4,8");
        }
        var plan = new ProfilePlan(
                sizes.stream().distinct().sorted().toList(),
                fields.optionalInteger("requests", 1, LoadPlan.MAX_REQUESTS),
                requireNonNullElse(fields.seconds("budget"), standardBudget));
        fields.finish("The profile");
        return plan;
    }
}
