package dev.paddock.model.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.sizing.Sizer;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.ClusterSettingsTest;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class SizeTest {
    private static final long GB = 1_000_000_000L;

    private final ClusterSettings h100 = ClusterSettingsTest.with(Map.of());

    private Sizing unknown(long bytes) {
        return new Sizer(Footprint.unknown(bytes), GpuNode.of(h100), null, 1088, GenerationParams.DEFAULTS, List.of())
                .size()
                .required();
    }

    @Test
    void gpusFollowFromBytesInPowersOfTwo() {
        assertThat(Stream.of(48L, 72L, 132L, 400L)
                        .map(size -> unknown(size * GB).gpus()))
                .containsExactly(1, 2, 4, 8);
    }

    @Test
    void aModelThatNoNodeCanHoldIsRefused() {
        assertThatThrownBy(() -> unknown(700 * GB))
                .hasMessageContainingAll("700", "8 GPUs of 80 GB", "the most that it can use on one node");
    }

    @Test
    void vllmHasRoomToStartWithoutAGpuHoweverSmallItsModel() {
        ClusterSettings cpus = ClusterSettingsTest.with(Map.of("gpu_memory_gb", "0"));

        assertThat(Size.ofServer(GB / 10, 0, 8000, cpus).memoryMegabytes()).isEqualTo(8200);
        assertThat(Size.ofServer(GB / 10, 0, 1000, cpus).memoryMegabytes()).isEqualTo(1200);
        assertThat(Size.ofServer(GB, 1, 8000, h100)).isEqualTo(Size.ofServer(GB, 1, 1000, h100));
    }

    @Test
    void onlyW4a16AndMkmlHoldAGpuAndTheWholeModel() {
        var shards = Collections.nCopies(26, new SourceFile("shard", 5 * GB, null));
        var plan = new WeightsPlan("acme/large", "abc", "none", shards);

        assertThat(Size.ofJob(plan, h100)).isEqualTo(new Size(0, 2, 2000, 1000));
        assertThat(Size.ofJob(plan.with("fp8", Map.of()), h100))
                .matches(size -> size.gpus() == 0 && size.memoryMegabytes() < 40_000);
        assertThat(List.of(plan.with("w4a16", Map.of()), plan.with("fp8", Map.of(WeightsPlan.CONVERTER, "mk"))))
                .map(each -> Size.ofJob(each, h100))
                .allMatch(size -> size.gpus() == 1 && size.memoryMegabytes() > 130_000);
    }

    @Property(seed = "5")
    void theWeightsAlwaysFitTheirGpusWithRoomToSpare(@ForAll @LongRange(min = 1, max = 450 * GB) long bytes) {
        Size size = Size.ofServer(bytes, unknown(bytes).gpus(), 1000, h100);

        assertThat(size.gpus() * 80L * GB * 0.9).isGreaterThan(bytes * 1.2);
        assertThat(size.diskMegabytes() * 1_000_000).isGreaterThan(bytes);
        assertThat(Size.startTimeout(bytes, h100)).isGreaterThanOrEqualTo(Duration.ofMinutes(15));
    }
}
