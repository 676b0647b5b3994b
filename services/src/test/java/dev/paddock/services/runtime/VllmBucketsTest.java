package dev.paddock.services.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.targets.ClusterSettings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VllmBucketsTest {
    @ParameterizedTest
    @CsvSource({
        "vllm/vllm-openai:v0.32.0,auto,true",
        "vllm/vllm-openai:v0.11.2,auto,false",
        "mine:latest,auto,false",
        "mine:latest,yes,true",
        "vllm/vllm-openai:v0.32.0,no,false"
    })
    void theBudgetBecomesABucketOnlyWhereTheImageTakesTheFlag(String image, String setting, boolean expected) {
        List<String> arguments = VllmBuckets.arguments(
                new ClusterSettings("prod", Map.of("vllm_image", image, "budget_bucket", setting, "budget_s", "4.2")));
        assertThat(String.join(" ", arguments).contains("2.5,4.2,5.0")).isEqualTo(expected);
    }
}
