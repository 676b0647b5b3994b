package dev.paddock.services.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.subject.SubmissionId;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;

class StressCsvTest {
    private static final SubmissionId ID = SubmissionId.parse("acme_v1");

    private static Sample failure(String error) {
        return new Sample(2, Instant.EPOCH, 20.5, Sample.Outcome.TIMEOUT, null, error, null, null);
    }

    private static String csv(boolean summary, Sample... samples) throws IOException {
        var out = new StringWriter();
        new StressCsv(out, summary ? StressCsv.Rows.ROUNDS : StressCsv.Rows.REQUESTS)
                .write(ID, new StressRound(1, 2, 1, List.of(samples)));
        return out.toString();
    }

    @Test
    void writesARowPerRequestInFullPrecision() throws IOException {
        var fast = new Sample(
                1,
                Instant.parse("2026-05-04T10:00:00.250Z"),
                0.000123456789,
                Sample.Outcome.OK,
                200,
                null,
                12,
                34,
                new Sample.Timings(0.0001, 0.0003, 0.00002, null));

        assertThat(csv(false, fast, failure("said \"no\", twice"))).isEqualTo("""
                submission_id,round,request,started_at,latency_s,outcome,http_status,error,prompt_tokens,completion_tokens,first_token_s,inter_token_s,send_lag_s,first_answer_token_s\r
                acme_v1,1,1,2026-05-04T10:00:00.250Z,0.000123456789,ok,200,,12,34,0.00010,0.000020,,0.00030\r
                acme_v1,1,2,1970-01-01T00:00:00Z,20.5,timeout,,"said ""no"", twice",,,,,,\r
                """);
    }

    @Test
    void summarisesARoundAndLeavesAnEmptyOnesFiguresBlank() throws IOException {
        assertThat(csv(true, failure("")).lines())
                .containsExactly(
                        "submission_id,round,requests,failed,p5_s,p10_s,p20_s,p30_s,p40_s,p50_s,p60_s,p70_s,p80_s,p90_s,p95_s,p99_s,mean_s",
                        "acme_v1,1,1,1" + ",20.5".repeat(13));
        assertThat(csv(true)).endsWith("acme_v1,1,0,0" + ",".repeat(13) + "\r\n");
    }

    @Property(seed = "1")
    void anyErrorSurvivesAsTextAndNeverStartsAFormula(
            @ForAll @Chars({'=', '+', '-', '@', '\t', '\r', '\n', ' ', '"', ',', 'é'}) @StringLength(max = 8)
                    String error)
            throws IOException {
        try (CSVParser rows = CSVParser.parse(csv(false, failure(error)), CSVFormat.RFC4180)) {
            String cell = rows.getRecords().get(1).get(7);

            assertThat(cell).isIn(error, "'" + error);
            assertThat(cell.strip()).doesNotMatch("(?s)[=+@-].*");
        }
    }
}
