package dev.paddock.services.load;

import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.CsvRows;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stress rounds as CSV. */
public final class StressCsv {

    /** What a row stands for. */
    public enum Rows {
        REQUESTS,
        ROUNDS,
        /** Rounds, with their load and its figures. */
        LOADS
    }

    private final Writer out;
    private final Rows rows;

    /** Writes the header. */
    public StressCsv(Writer out, Rows rows) throws IOException {
        this.out = out;
        this.rows = rows;
        var header = new ArrayList<>(List.of("submission_id", "round"));
        if (rows == Rows.REQUESTS) {
            header.addAll(List.of(
                    "request",
                    "started_at",
                    "latency_s",
                    "outcome",
                    "http_status",
                    "error",
                    "prompt_tokens",
                    "completion_tokens",
                    "first_token_s",
                    "inter_token_s",
                    "send_lag_s",
                    "first_answer_token_s"));
        } else {
            header.addAll(List.of("requests", "failed"));
            LatencySummary.RANKS.forEach(rank -> header.add("p" + rank + "_s"));
            header.add("mean_s");
        }
        if (rows == Rows.LOADS) {
            header.addAll(List.of(
                    "concurrency",
                    "rate",
                    "duration_s",
                    "throughput",
                    "goodput",
                    "tokens_per_s",
                    "first_token_p50_s",
                    "first_token_p95_s",
                    "inter_token_p50_s",
                    "inter_token_p95_s",
                    "load",
                    "warnings",
                    "first_answer_token_p50_s",
                    "first_answer_token_p95_s"));
        }
        row(header.toArray());
    }

    /** @param id null for a round against a server that is no submission */
    public void write(@Nullable SubmissionId id, StressRound round) throws IOException {
        if (rows == Rows.REQUESTS) {
            for (Sample sample : round.samples()) {
                Sample.Timings timings = sample.knownTimings();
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
                        sample.completionTokens(),
                        timings.firstTokenSeconds(),
                        timings.interTokenSeconds(),
                        timings.lagSeconds(),
                        timings.firstAnswerSeconds());
            }
            return;
        }
        var cells =
                new ArrayList<@Nullable Object>(Arrays.asList(id, round.number(), round.requests(), round.failed()));
        Optional<LatencySummary> figures = round.summary();
        LatencySummary.RANKS.forEach(
                rank -> cells.add(figures.map(all -> all.percentile(rank)).orElse(null)));
        cells.add(figures.map(LatencySummary::mean).orElse(null));
        if (rows == Rows.LOADS) {
            LoadFigures load = LoadFigures.of(round);
            Collections.addAll(
                    cells,
                    round.concurrency() == 0 ? null : round.concurrency(),
                    round.conditions() == null
                            ? null
                            : round.conditions().plan().rate(),
                    load.seconds(),
                    load.throughput(),
                    load.goodput(),
                    load.tokensPerSecond(),
                    percentile(load.firstToken(), 50),
                    percentile(load.firstToken(), 95),
                    percentile(load.interToken(), 50),
                    percentile(load.interToken(), 95),
                    round.load(),
                    String.join(" ", load.warnings()),
                    percentile(load.firstAnswerToken(), 50),
                    percentile(load.firstAnswerToken(), 95));
        }
        row(cells.toArray());
    }

    private static @Nullable Double percentile(@Nullable LatencySummary times, int rank) {
        return times == null ? null : times.percentile(rank);
    }

    private void row(@Nullable Object... cells) throws IOException {
        CsvRows.write(out, cells);
    }
}
