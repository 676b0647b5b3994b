package dev.paddock.services.load;

import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.inference.Responder;
import java.util.List;

/** A round against a submission, with each sample stored as it arrives. */
public final class RecordedRound {
    /** Beyond this many requests, a line for each would bury the rest of the log. */
    public static final int MAX_LINES = 100;

    private RecordedRound() {}

    /** @param listener hears of a batch once it is stored */
    public static StressRound run(
            Journal journal, SubmissionId id, Responder model, LoadPlan plan, StressRunner.Listener listener) {

        var runner = new StressRunner(model, plan);
        int number = journal.write(tx -> new StressTable(tx).begin(id, plan));
        journal.info("Round " + number + ": " + plan.describe());
        StressRunner.Listener keeper = batch -> journal.update(tx -> {
            new StressTable(tx).add(id, number, batch);
            batch.stream()
                    .filter(sample -> sample.request() <= MAX_LINES)
                    .forEach(sample ->
                            journal.log(tx, sample.ok() ? LogLine.Level.INFO : LogLine.Level.WARN, sample.describe()));
        });
        StressRound round = runner.run(
                number,
                journal::now,
                keeper.and(StressRunner.Listener.onNotes(journal::info)).and(listener));
        String result = "Round " + number + ": " + round.describe();
        List<String> warnings = LoadFigures.of(round).warnings();
        journal.update(tx -> {
            new StressTable(tx).finish(id, round);
            journal.log(tx, round.failed() == 0 ? LogLine.Level.INFO : LogLine.Level.WARN, result);
            warnings.forEach(warning -> journal.log(tx, LogLine.Level.WARN, warning));
        });
        return round;
    }
}
