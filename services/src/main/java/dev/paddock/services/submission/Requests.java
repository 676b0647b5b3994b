package dev.paddock.services.submission;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.load.RecordedRound;
import dev.paddock.services.load.StressRunner;
import dev.paddock.services.targets.Targets;

/** Requests that a user sends to a deployed model and waits for. They change no status, so they need no run. */
public final class Requests {
    private static final int MAX_MESSAGE_LENGTH = 200_000;

    private final Store store;
    private final Targets targets;
    private final Models models;

    public Requests(Models models) {
        this.store = models.store();
        this.targets = models.targets();
        this.models = models;
    }

    /** One reply, through the submission's formatter and {@code best_of}. */
    public Reply chat(SubmissionId id, Conversation conversation) {
        requireMessage(conversation.chatHistory().getLast().message());
        Models.Open model = models.open(id);
        return model.server().replyAnyway(conversation, model.timeout());
    }

    public static void requireMessage(String message) {
        if (message.isBlank() || message.length() > MAX_MESSAGE_LENGTH) {
            throw new BadInputException("A message must have from 1 to " + MAX_MESSAGE_LENGTH + " characters.");
        }
    }

    /** The round that the submission's target uses for its stress check. */
    public StressPlan stressPlan(SubmissionId id) {
        SubmissionState state = store.read(tx -> tx.search().state(id));
        Models.requireWorkable(state);
        Submission submission = state.submission();
        return targets.named(submission.target()).stressPlan(submission.spec());
    }

    /** One more round, kept with the submission's others. */
    public StressRound stress(SubmissionId id, LoadPlan plan, StressRunner.Listener listener) {
        SubmissionState state = store.read(tx -> tx.search().state(id));
        Models.requireWorkable(state);
        String stage = StageKind.STRESS.stageName(state.submission().spec());
        return RecordedRound.run(Journal.of(id, store, stage), models.open(id).server(), plan, listener.and(_ -> {
            if (!store.read(tx -> tx.search().state(id)).serving()) {
                throw StageException.failed(
                        "The round was cut short, because " + id + " is no longer serving.",
                        "The samples so far are kept.");
            }
        }));
    }

    /** One round against a server that is no submission. Nothing is stored. */
    public StressRound stress(ForeignServer.Location server, LoadPlan plan, StressRunner.Listener listener) {
        return new StressRunner(ForeignServer.at(server, store.secrets(), plan.timeout()), plan)
                .runAlone(store::now, listener);
    }
}
