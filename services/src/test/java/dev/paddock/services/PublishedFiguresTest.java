package dev.paddock.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.load.Sample;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.testing.ServicesTest;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A few figures that others have published, so that every clone checks the arithmetic against something that is not its own. */
class PublishedFiguresTest extends ServicesTest {
    /** From submission pages of Chai Research's Chaiverse. */
    @ParameterizedTest
    @CsvSource({
        "Qwen/Qwen2.5-1.5B-Instruct, qwen-qwen2-5-1-5b-instruct",
        "meta-llama/Llama-3.2-3B-Instruct, meta-llama-llama-3-2-3b_30223",
        "HuggingFaceTB/SmolLM2-1.7B-Instruct, huggingfacetb-smollm2-1-_7501"
    })
    void ids(String repository, String stem) {
        assertThat(SubmissionId.stemOf(repository)).isEqualTo(stem);
    }

    /** One stress check on such a page. */
    @Test
    void percentiles() {
        LatencySummary summary = LatencySummary.of(Stream.of(
                                1.7842612266540527,
                                1.6781775951385498,
                                1.5691192150115967,
                                1.3570637702941895,
                                1.5309600830078125)
                        .map(seconds ->
                                new Sample(1, Instant.EPOCH, seconds, Sample.Outcome.OK, null, null, null, null))
                        .toList())
                .orElseThrow();

        assertThat(new double[] {summary.percentile(5), summary.percentile(60), summary.percentile(99), summary.mean()})
                .containsExactly(
                        new double[] {1.391843032836914, 1.6127425670623778, 1.7800178813934326, 1.5839163780212402},
                        within(1e-12));
    }

    /** Stigler's (1994) citations among four journals, as Turner and Firth's R package BradleyTerry2 fits them. */
    @ParameterizedTest
    @CsvSource({"Comm Statist, -2.9490725, 0.10254534", "JASA, -0.4795698, 0.06058873", "JRSS-B, 0.2689541, 0.07082997"
    })
    void ratings(String journal, double strength, double standardError) {
        fixture.importCounts(
                "Biometrika,Comm Statist,730,33",
                "Biometrika,JASA,498,320",
                "Biometrika,JRSS-B,221,284",
                "Comm Statist,JASA,68,813",
                "Comm Statist,JRSS-B,17,276",
                "JASA,JRSS-B,142,325");
        fixture.services.leaderboards().pin(new Pin("Biometrika", 0));

        assertThat(fixture.services.leaderboards().of(Pool.PEOPLE).standings())
                .map(Standing::rating)
                .filteredOn(rating -> rating.name().equals(journal))
                .singleElement()
                .satisfies(rating -> {
                    assertThat(rating.elo() / Rating.POINTS).isCloseTo(strength, within(1e-6));
                    assertThat(rating.standardError() / Rating.POINTS).isCloseTo(standardError, within(1e-6));
                });
    }
}
