package dev.paddock.model.monitoring.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.load.Hardware;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.subject.SubmissionId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ModelValueTest {
    @Test
    void aMillionRepliesCostTheHoursThatTheyTakeAtCapacity() {
        var profile = new Profile(
                ProfilePlan.automatic(3.7),
                List.of(new ProfilePoint(8, 5.0, 1.6, null, null, null)),
                List.of(),
                new Hardware(Map.of("H100", 2), 1),
                List.of());
        SubmissionId id = SubmissionId.parse("a_v1");
        assertThat(ModelValue.of(id, 1200, profile, new GpuPrices(Map.of("h100", 3.6)))
                        .orElseThrow()
                        .cost())
                .isCloseTo(400, within(1e-9));
        assertThat(ModelValue.of(id, 1200, profile, new GpuPrices(Map.of("L4", 1.0))))
                .isEmpty();
    }

    @Property(seed = "1")
    void exactlyThoseThatAnotherBeatsOnBothCountsAreMarked(@ForAll long seed) {
        var random = new Random(seed);
        List<ModelValue> models = IntStream.rangeClosed(1, 8)
                .mapToObj(i -> new ModelValue(new SubmissionId("m", i), random.nextInt(4), random.nextInt(4), null))
                .toList();
        assertThat(ModelValue.ranked(models))
                .hasSize(8)
                .allSatisfy(model -> assertThat(model.beatenBy() != null)
                        .isEqualTo(models.stream()
                                .anyMatch(other -> other.elo() >= model.elo()
                                        && other.cost() <= model.cost()
                                        && (other.elo() > model.elo() || other.cost() < model.cost()))));
    }
}
