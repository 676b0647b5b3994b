package dev.paddock.services.stress;

import dev.paddock.model.latency.LatencySummary;
import dev.paddock.model.latency.Sample;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.CsvRows;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stress rounds as CSV. */
public final class StressCsv {

    private final Writer out;
    private final boolean summary;

    /** Writes the header. */
    public StressCsv(Writer out, boolean summary) throws IOException {
        this.out = out;
        this.summary = summary;
        if (summary) {
            row(Stream.of(
                            Stream.of("submission_id", "round", "requests", "failed"),
                            LatencySummary.RANKS.stream().map(rank -> "p" + rank + "_s"),
                            Stream.of("mean_s"))
                    .flatMap(Function.identity())
                    .toArray());
        } else {
            row(
                    "submission_id",
                    "round",
                    "request",
                    "started_at",
                    "latency_s",
                    "outcome",
                    "http_status",
                    "error",
                    "prompt_tokens",
                    "completion_tokens");
        }
    }

    /** @param id null for a round against a server that is no submission */
    public void write(@Nullable SubmissionId id, StressRound round) throws IOException {
        if (!summary) {
            for (Sample sample : round.samples()) {
                row(
                        id,
                        round.number(),
                        sample.request(),
                        sample.startedAt(),
                        sample.latencySeconds(),
                        Units.word(sample.outcome()),
                        sample.httpStatus(),
                        sample.error(),
                        sample.promptTokens(),
                        sample.completionTokens());
            }
            return;
        }
        var cells =
                new ArrayList<@Nullable Object>(Arrays.asList(id, round.number(), round.requests(), round.failed()));
        Optional<LatencySummary> figures = round.summary();
        LatencySummary.RANKS.forEach(
                rank -> cells.add(figures.map(all -> all.percentile(rank)).orElse(null)));
        cells.add(figures.map(LatencySummary::mean).orElse(null));
        row(cells.toArray());
    }

    private void row(@Nullable Object... cells) throws IOException {
        CsvRows.write(out, cells);
    }
}
