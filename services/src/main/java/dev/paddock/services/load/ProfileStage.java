package dev.paddock.services.load;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.submission.FollowUp;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Target;
import java.time.Instant;

/** Profiles a deployed model. Each batch size is stored as it is measured, so a later attempt goes on from there. */
public final class ProfileStage extends FollowUp {
    private final Models models;

    public ProfileStage(Models models) {
        super(Profile.RUN, "Profiler", "not profiled");
        this.models = models;
    }

    void start(Transaction tx, Submission submission, ProfilePlan plan, String actor, String reason) {
        new SubmissionTable(tx).setProfileDraft(submission.id(), Profile.begin(plan));
        enqueue(tx, submission, actor, reason);
    }

    @Override
    protected void afterDeployment(Transaction tx, SubmissionState state, Target target) {
        if (state.measured() == null && target.profiling().automatic()) {
            start(
                    tx,
                    state.submission(),
                    ProfilePlan.automatic(target.profiling().budgetS()),
                    HistoryEntry.ENGINE,
                    FOLLOWS_DEPLOYMENT);
        }
    }

    @Override
    public boolean needsQuiet() {
        return true;
    }

    @Override
    public Outcome run(StageContext<Submission> context) {
        Journal journal = context.journal();
        SubmissionId id = context.subject().id();
        Profile draft =
                journal.read(tx -> new SubmissionTable(tx).profileDraft(id)).orElse(null);
        if (draft == null) {
            // The profile is stored just before the stage is marked done, and the process died between the two.
            return Outcome.DONE;
        }
        Models.Open open = models.testing(models.open(id));
        ServedModel model = open.server();
        Instant began = journal.now();
        Profile measured = new Profiler(
                        model, context.target().stressPlan(context.subject().spec()), model.candidates(), journal::now)
                .finish(
                        draft.on(context.target()
                                .servers()
                                .hardware(context.subject().deploymentName().value())),
                        progress -> {
                            models.testing(open);
                            context.report(progress);
                        },
                        (soFar, news) -> journal.update(tx -> {
                            new SubmissionTable(tx).setProfileDraft(id, soFar);
                            journal.log(tx, LogLine.Level.INFO, news);
                        }));
        journal.update(tx -> {
            Profile profile = new StressTable(tx).sentSince(id, began)
                    ? measured.warning("A load test ran meanwhile, so it carries more than these figures show.")
                    : measured;
            new SubmissionTable(tx).setProfile(id, profile);
            new SubmissionTable(tx).record(id, HistoryEntry.ENGINE, Event.other("profiled"), profile.describe());
            profile.warnings().forEach(warning -> journal.log(tx, LogLine.Level.WARN, warning));
            journal.log(tx, LogLine.Level.INFO, profile.describe());
        });
        return Outcome.DONE;
    }
}
