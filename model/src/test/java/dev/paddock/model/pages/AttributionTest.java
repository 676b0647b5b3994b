package dev.paddock.model.pages;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttributionTest {
    /** Lines are joined by "; ". {@code >S} starts a stage, {@code <S=n} ends one, and {@code @x} names a service. */
    private static PageTimeline timeline(String script) {
        return PageTimeline.of(
                SubmissionId.parse("own_v1"),
                Stream.of(script.split("; ", -1))
                        .map(line -> line.replaceFirst("^>", "Running pipeline stage ")
                                .replaceFirst("^<(\\w+)=(\\d+)", "Pipeline stage $1 completed in $2s")
                                .replaceFirst("^@", "Waiting for inference service ")
                                .replaceFirst("^!", "clean up pipeline due to error=")
                                .replaceFirst("^run$", "run pipeline %s"))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ">Up; @own-v1; run; >Up; @other-v2; @other-v2; <Up=10; @own-v1; <Up=200 | Up done 200.0",
                ">Deploy; @other-v2; @own-v1; <Deploy=5 | Deploy done 5.0",
                "admin requested tearing down of other_v2; run; >XDeleter; <XDeleter=1; run; >XDeleter; @own-v1; <XDeleter=7 | XDeleter done 7.0",
                ">Deploy; @own-v1; run; >Up; @other-v2; <Up=9; >XTemplater; <XTemplater=1; !Timeout | Deploy failed null",
                ">Score; run; >Score; <Score=4 | Score unfinished null, Score done 4.0",
                ">Up; run; >Deploy; !Theirs; <Up=3 | Up done 3.0"
            })
    void onlyItsOwnStagesAreItsOwn(String script, String expected) {
        assertThat(timeline(script).runs().stream()
                        .flatMap(run -> run.stages().stream())
                        .map(stage -> stage.name() + " " + Units.word(stage.state()) + " " + stage.reportedSeconds())
                        .collect(joining(", ")))
                .isEqualTo(expected);
    }

    @Test
    void aNameThatOnlyBeginsLikeItsOwnIsAnothers() {
        PageTimeline timeline = timeline(
                "own-v1-instruct_v3 status is now failed; Failed to get response for submission blend_2024-08-16: Error: 502; own-v1-uploader: done");

        assertThat(timeline.lines())
                .extracting(LogLine::about)
                .containsExactly("own-v1-instruct_v3", "blend_2024-08-16", null);
        assertThat(timeline.history()).isEmpty();
    }

    @Test
    void aRoundIsCheckedAsFarAsItsPageAllows() {
        String failure = "Received unhealthy response to inference request!; ";
        String healthy = "Received healthy response to inference request in 2.0s; ";

        assertThat(timeline(healthy + "1 requests; 0 failed requests; 50th percentile: 99; end")
                        .rounds()
                        .getFirst()
                        .disagreement())
                .contains("The page prints p50 as 99.0 s, but its samples give 2.0 s.");
        assertThat(timeline(failure + failure + healthy
                                + "3 requests; 2 failed requests; 99th percentile: 0.1; mean time: 9; end")
                        .rounds()
                        .getFirst()
                        .disagreement()
                        .orElseThrow())
                .contains("at least 1.96");
    }
}
