package dev.paddock.services.stress;

import dev.paddock.model.latency.Sample;
import dev.paddock.model.latency.StressPlan;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.log.LogLine;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.store.Journal;
import java.util.List;
import java.util.function.Consumer;

/** A round against a submission, with each sample stored and logged as it arrives. */
public final class RecordedRound {
    private RecordedRound() {}

    /** @param onSamples called once a batch is stored */
    public static StressRound run(Journal journal, Responder model, StressPlan plan, Consumer<List<Sample>> onSamples) {
        SubmissionId id = journal.submission();
        int number = journal.write(tx -> tx.stress().begin(id, plan));
        journal.info("Round " + number + ": " + Units.count(plan.requests(), "request") + ", " + plan.concurrency()
                + " at a time, " + Units.duration(plan.timeout()) + " each at most");
        List<Sample> samples = StressRunner.run(model, plan, journal::now, batch -> {
            journal.update(tx -> {
                tx.stress().add(id, number, batch);
                batch.forEach(sample ->
                        journal.log(tx, sample.ok() ? LogLine.Level.INFO : LogLine.Level.WARN, sample.describe()));
            });
            onSamples.accept(batch);
        });
        var round = new StressRound(number, plan.requests(), plan.concurrency(), samples);
        journal.update(tx -> {
            tx.stress().finish(id, round);
            journal.log(
                    tx,
                    round.failed() == 0 ? LogLine.Level.INFO : LogLine.Level.WARN,
                    "Round " + number + ": " + round.describe());
        });
        return round;
    }
}
