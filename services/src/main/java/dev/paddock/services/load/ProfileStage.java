package dev.paddock.services.load;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.inference.ServedModel;
import java.time.Instant;

/** Profiles a deployed model. Each batch size is stored as it is measured, so a later attempt goes on from there. */
public final class ProfileStage implements Stage {
    @Override
    public Outcome run(StageContext context) {
        Journal journal = context.journal();
        SubmissionId id = journal.submission();
        Profile draft = journal.read(tx -> tx.profiles().draft(id)).orElse(null);
        if (draft == null) {
            // The profile is stored just before the stage is marked done, and the process died between the two.
            return Outcome.DONE;
        }
        ServedModel model = context.models().open(id).server();
        Instant began = journal.now();
        Profile measured = new Profiler(model, context.stressPlan(), model.candidates(), journal::now)
                .finish(
                        draft.on(context.target().servers().hardware(context.serverName())),
                        context::report,
                        (soFar, news) -> journal.update(tx -> {
                            tx.profiles().setDraft(id, soFar);
                            journal.log(tx, LogLine.Level.INFO, news);
                        }));
        journal.update(tx -> {
            Profile profile = tx.stress().sentSince(id, began)
                    ? measured.warning("A load test ran meanwhile, so it carries more than these figures show.")
                    : measured;
            tx.profiles().finish(id, profile);
            tx.history().add(id, HistoryEntry.ENGINE, "profiled", profile.describe());
            profile.warnings().forEach(warning -> journal.log(tx, LogLine.Level.WARN, warning));
            journal.log(tx, LogLine.Level.INFO, profile.describe());
        });
        return Outcome.DONE;
    }
}
