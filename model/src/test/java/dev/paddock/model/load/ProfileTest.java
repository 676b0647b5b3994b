package dev.paddock.model.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.paddock.model.text.PythonLiteral;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static ProfilePoint point(int size, double mean) {
        return new ProfilePoint(size, size / mean, mean, mean, mean, 0.01);
    }

    /** Against a server that works on {@code slots} requests at once, and refuses more than {@code limit}. */
    private static Profile sweep(double seconds, int slots, int limit, double budget) {
        Profile profile = Profile.begin(ProfilePlan.automatic(budget));
        for (Optional<Integer> next = BatchSizes.next(profile); next.isPresent(); next = BatchSizes.next(profile)) {
            int size = next.get();
            profile = size > limit
                    ? profile.refusing(size)
                    : profile.with(point(size, seconds * Math.max(1, (double) size / slots)));
        }
        return profile;
    }

    @Test
    void reproducesTheThroughputOfRealPages() throws IOException {
        Path pages = Path.of(System.getProperty("shared.data"), "pages");
        assumeTrue(Files.isDirectory(pages), "needs the sample pages in " + pages);
        var found = new ArrayList<Double>();
        try (var files = Files.newDirectoryStream(pages)) {
            for (Path file : files) {
                Files.readAllLines(file).stream()
                        .filter(line -> line.startsWith("latencies: "))
                        .forEach(line -> found.add(Profile.reported(PythonLiteral.parse(line.substring(11)), Map.of())
                                .orElseThrow()
                                .throughputAtBudget()
                                .orElseThrow()));
            }
        }
        assertThat(found).containsExactlyInAnyOrder(1.96, 1.35);
    }

    @Test
    void interpolatesTheBatchSizeAndNeverBeyondWhatWasMeasured() {
        Profile profile = Profile.begin(ProfilePlan.automatic(3))
                .with(point(10, 4))
                .with(point(2, 2))
                .on(new Hardware(Map.of("H100", 4), 2));
        assertThat(profile.throughputAtBudget()).contains(2.0);
        assertThat(profile.throughputAt(4)).contains(2.5);
        assertThat(profile.throughputAt(1.9)).isEmpty();
        assertThat(profile.throughputAt(4.1)).isEmpty();
        assertThat(profile.need(3))
                .as("one request a second for each replica of two GPUs")
                .contains(new Profile.Need(3, 3, 6));
        assertThat(profile.need(3.01).orElseThrow().gpus()).isEqualTo(8);
    }

    @Property(seed = "1")
    void theSweepBracketsTheBudgetInAFewSteps(
            @ForAll @DoubleRange(min = 0.3, max = 3.6) double seconds, @ForAll @IntRange(min = 1, max = 32) int slots) {
        Profile profile = sweep(seconds, slots, Integer.MAX_VALUE, 3.7);
        assertThat(profile.throughputAtBudget().orElseThrow()).isCloseTo(slots / seconds, withinPercentage(10));
        assertThat(profile.points()).hasSizeLessThanOrEqualTo(11);
    }

    @Test
    void itEndsAtAServerThatIsTooSlowSaturatedOrFailing() {
        Profile slow = sweep(5, 1, 99, 3.7);
        assertThat(slow.describe()).isEqualTo("Over the budget of 3.7 s even at batch size 1.");
        assertThat(slow.need(1)).isEmpty();
        Profile saturated = sweep(0.001, 2, 9999, 3.7);
        assertThat(saturated.points()).map(ProfilePoint::batchSize).containsExactly(1, 2, 4, 8);
        assertThat(saturated.describe()).startsWith("At least 2,000 requests/s");
        Profile failing = sweep(1, 64, 6, 3.7);
        assertThat(failing.points().getLast().batchSize()).isEqualTo(6);
        assertThat(failing.throughputAtBudget()).isEmpty();
    }

    @Test
    void batchSizesAreSortedAndMistakesRefused() {
        assertThat(ProfilePlan.read(Map.of("batch_sizes", "8, 1,4,4"), 2))
                .isEqualTo(new ProfilePlan(List.of(1, 4, 8), null, 2));
        for (String sizes : List.of("0", "1,x", "-1", ",", "5000", "1.5")) {
            assertThatThrownBy(() -> ProfilePlan.read(Map.of("batch_sizes", sizes), 2))
                    .hasMessageContaining("batch_sizes");
        }
    }
}
