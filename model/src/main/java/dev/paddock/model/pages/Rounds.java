package dev.paddock.model.pages;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.load.PrintedRound;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers a page's stress rounds from their lines. */
final class Rounds {
    private final List<StressRound> rounds = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private final TreeMap<Integer, Double> percentiles = new TreeMap<>();
    private @Nullable Integer requests;
    private @Nullable Integer failed;

    /** @param lineBefore where a page gives the cause of a failed request, if it does */
    void add(LogEvent event, String lineBefore) {
        switch (event.kind()) {
            case HEALTHY, UNHEALTHY -> {
                if (requests != null) {
                    end();
                }
                samples.add(sample(event, lineBefore));
            }
            case REQUESTS -> {
                if (requests != null) {
                    end();
                }
                requests = Integer.valueOf(event.detail());
            }
            case FAILED_REQUESTS -> failed = Integer.valueOf(event.detail());
            case PERCENTILE -> percentiles.put(Integer.valueOf(event.subject()), Double.valueOf(event.detail()));
            case MEAN -> end(Double.valueOf(event.detail()));
            default -> throw new IllegalArgumentException(event.toString());
        }
    }

    /** Closes a round that has not printed its mean. */
    void end() {
        end(null);
    }

    List<StressRound> all() {
        return rounds;
    }

    private void end(@Nullable Double mean) {
        if (requests != null) {
            int failures = requireNonNullElse(failed, (int)
                    samples.stream().filter(sample -> !sample.ok()).count());
            rounds.add(new StressRound(
                    rounds.size() + 1,
                    requests,
                    1,
                    samples,
                    new PrintedRound(requests, failures, new TreeMap<>(percentiles), mean),
                    null));
        } else if (!samples.isEmpty()) {
            rounds.add(new StressRound(rounds.size() + 1, StressRound.UNKNOWN, 1, samples));
        }
        samples.clear();
        percentiles.clear();
        requests = null;
        failed = null;
    }

    private Sample sample(LogEvent event, String lineBefore) {
        Integer status = event.subject().isEmpty() ? null : Integer.valueOf(event.subject());
        Double seconds = event.detail().isEmpty() ? null : Double.valueOf(event.detail());
        Sample.Outcome outcome;
        if (event.kind() == LogEvent.Type.HEALTHY) {
            outcome = Sample.Outcome.OK;
        } else if (lineBefore.contains("timed out") || lineBefore.contains("No reply within")) {
            outcome = Sample.Outcome.TIMEOUT;
        } else {
            outcome = status != null && status >= 300 ? Sample.Outcome.HTTP_ERROR : Sample.Outcome.FAILED;
        }
        return new Sample(
                samples.size() + 1,
                null,
                seconds,
                outcome,
                status,
                outcome == Sample.Outcome.OK || lineBefore.isEmpty() ? null : Sentences.of(lineBefore, 300),
                null,
                null);
    }
}
