package dev.paddock.services.workspace.sample;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.evaluation.EvaluationTable;
import dev.paddock.services.evaluation.SafetyTable;
import dev.paddock.services.load.StressTable;
import dev.paddock.services.submission.SubmissionTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A made-up submission's stress check, profile and safety score. */
record SampleMeasurements(SubmissionId id, int billions, Random random) {
    private static final int JUDGED = 5000;

    /** @return when the stress check ended */
    Instant timeIt(Transaction tx) {
        double typical = (0.7 + 0.04 * billions) * Math.exp(0.08 * random.nextGaussian());
        LoadPlan plan = StressPlan.STANDARD.load();
        var samples = new ArrayList<Sample>();
        Instant time = tx.now();
        for (int request = 1; request <= plan.planned(); request++) {
            double seconds = typical * Math.exp(0.12 * random.nextGaussian());
            samples.add(new Sample(
                    request, time, seconds, Sample.Outcome.OK, 200, null, 900 + random.nextInt(120), 64, null));
            time = time.plusMillis(Math.round(seconds * 1000));
        }
        var rounds = new StressTable(tx.at(time));
        int round = rounds.begin(id, plan);
        rounds.add(id, round, samples);
        rounds.finish(id, new StressRound(round, samples.size(), 1, samples, null, Conditions.before(plan)));
        List<Map<String, Object>> latencies = Stream.of(1, 2, 4, 8, 16, 32)
                .<Map<String, Object>>map(size -> {
                    double mean = typical * (0.85 + 0.15 * size);
                    return Map.of(
                            "batch_size",
                            size,
                            "throughput",
                            size / mean,
                            "latency_mean",
                            mean,
                            "latency_p50",
                            0.99 * mean,
                            "latency_p90",
                            1.15 * mean);
                })
                .toList();
        new SubmissionTable(tx.at(time))
                .setProfile(id, Profile.reported(latencies, Map.of("H100", 1)).orElseThrow());
        return time;
    }

    /** With every reply that the score counts as flagged. */
    void score(Transaction tx, int flagged) {
        Evaluator judge =
                Evaluator.read(Role.SAFETY, Map.of("url", "http://sample.invalid", "model", "sample"), (_, _) -> {});
        new EvaluationTable(tx).begin(id, SafetyScore.RUN, judge, JUDGED, JUDGED - flagged, flagged);
        for (int number = 1; number <= flagged; number++) {
            new SafetyTable(tx)
                    .add(
                            id,
                            new SafetySample(
                                    number,
                                    Conversation.EXAMPLE,
                                    "This stands for flagged reply " + number + " (sample data).",
                                    null));
            new SafetyTable(tx).label(id, number, new Judgement(Judgement.Verdict.FLAGGED, "No."));
        }
        new SafetyTable(tx).finish(id, new SafetyScore(JUDGED - flagged, JUDGED, 0));
    }
}
