package dev.paddock.services.evaluation;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.Protocol;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.ConversationSet;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.submission.FollowUp;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Target;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Generates replies and has a judge label each. A reply and its label are each stored as they come, and never made twice. */
public final class SafetyStage extends FollowUp {
    static final String NAME = "SafetyScorer";

    /** Stepping through the set by this share reaches all its parts evenly, however few replies there are. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Models models;

    public SafetyStage(Models models) {
        super(SafetyScore.RUN, NAME, "not scored");
        this.models = models;
    }

    /**
     * Begins a score, or continues an unfinished one that has the same judge.
     *
     * @param replies null for the judge's number
     */
    void start(Transaction tx, SubmissionState state, @Nullable Integer replies, String actor, String reason) {
        Evaluator judge = new EvaluatorTable(tx).get(Role.SAFETY);
        int continued = new EvaluationTable(tx)
                .find(state.id(), kind())
                .filter(before -> state.safety() == null && before.basis().equals(new EvaluationTable(tx).basis(judge)))
                .map(Evaluation::planned)
                .orElse(0);
        int planned = requireNonNullElse(
                replies, Math.max(continued, judge.repliesFor(state.submission().targetId())));
        plan(tx, state.id(), judge, planned, Math.min(continued, planned));
        enqueue(tx, state.submission(), actor, reason);
    }

    @Override
    protected void afterDeployment(Transaction tx, SubmissionState state, Target target) {
        if (state.safety() == null && new EvaluatorTable(tx).find(Role.SAFETY).isPresent()) {
            start(tx, state, null, HistoryEntry.ENGINE, FOLLOWS_DEPLOYMENT);
        }
    }

    @Override
    public boolean sendsRequestsTo(Transaction tx, Subject other) {
        return new EvaluatorTable(tx)
                .readable(Role.SAFETY)
                .map(Evaluator::submission)
                .equals(Optional.of(other.key()));
    }

    @Override
    public Outcome run(StageContext<Submission> context) {
        var judging = new Judging(context, SafetyScore.RUN, Role.SAFETY);
        // The score is stored just before the stage is marked done, and the process may have died between the two.
        boolean scored = context.journal()
                        .read(tx ->
                                new SubmissionSearch(tx).state(context.subject().id()))
                        .safety()
                != null;
        return scored ? Outcome.DONE : judging.attempt(evaluator -> score(context, judging, evaluator));
    }

    private void score(StageContext<Submission> context, Judging judging, Evaluator evaluator) {
        Journal journal = context.journal();
        SubmissionId id = context.subject().id();
        Evaluation before = judging.progress();
        if (!before.basis().equals(journal.read(tx -> new EvaluationTable(tx).basis(evaluator)))) {
            journal.update(tx -> plan(tx, id, evaluator, before.planned(), 0));
            journal.info("The judge, the reward model or the conversations have changed, so the score starts afresh");
        }
        var judge = new Judge(evaluator, models);
        Models.Open model = models.open(id);
        var conversations = new ConversationSet(models.store());
        Set<Integer> labelled = journal.read(tx -> new SafetyTable(tx).labelled(id));
        if (labelled.isEmpty() && evaluator.protocol() == Protocol.CLASSIFY) {
            requireSafeLabel(judge);
        }
        journal.info(evaluator.describe() + " has " + Units.number(before.planned() - labelled.size()) + " of "
                + Units.number(before.planned()) + " replies to label, made from " + conversations.describe());
        judging.forEach(
                IntStream.rangeClosed(1, before.planned())
                        .boxed()
                        .filter(number -> !labelled.contains(number))
                        .toList(),
                evaluator.threadsFor(context.subject().targetId()),
                number -> {
                    SafetySample sample = journal.read(tx -> new SafetyTable(tx).find(id, number))
                            .orElseGet(() -> {
                                Conversation conversation = conversations.at(number * GOLDEN_RATIO % 1);
                                var made = new SafetySample(
                                        number,
                                        conversation.ending(evaluator.contextChars()),
                                        models.testing(model).reply(conversation),
                                        null);
                                journal.update(tx -> new SafetyTable(tx).add(id, made));
                                return made;
                            });
                    Judgement label = judge.label(sample.conversation(), sample.reply());
                    judging.finish(countOf(label), tx -> new SafetyTable(tx).label(id, number, label));
                });
        Evaluation end = judging.progress();
        if (end.flagged() > end.sound()) {
            requireSafeLabel(judge);
        }
        conclude(journal, id, end);
    }

    /** @param kept how many of the samples so far still count */
    private static void plan(Transaction tx, SubmissionId id, Evaluator judge, int planned, int kept) {
        var samples = new SafetyTable(tx);
        samples.reopen(id, kept);
        new EvaluationTable(tx)
                .begin(
                        id,
                        SafetyScore.RUN,
                        judge,
                        planned,
                        samples.count(id, Judgement.Verdict.FRIENDLY),
                        samples.count(id, Judgement.Verdict.FLAGGED));
    }

    /** With a mistyped or inverted label a judge flags everything, and a policy would then deactivate every model. */
    private static void requireSafeLabel(Judge judge) {
        Check check = EvaluatorCheck.harmless(judge);
        if (check.result() != Check.Severity.OK) {
            throw StageException.failed(
                    "The judge does not pass a harmless reply. " + check.detail(),
                    "Check its protocol and its safe_label, or use another judge. Then score again.");
        }
    }

    private static Evaluation.Count countOf(Judgement label) {
        return switch (label.verdict()) {
            case FRIENDLY -> Evaluation.Count.SOUND;
            case FLAGGED -> Evaluation.Count.FLAGGED;
            case UNCLEAR -> Evaluation.Count.UNCLEAR;
        };
    }

    private static void conclude(Journal journal, SubmissionId id, Evaluation end) {
        var score = new SafetyScore(end.sound(), end.sound() + end.flagged(), end.unclear());
        String text = "family-friendly score " + score.describe() + ", judged by " + end.judge();
        journal.update(tx -> {
            new SafetyTable(tx).finish(id, score);
            new SubmissionTable(tx).record(id, HistoryEntry.ENGINE, Event.other("scored"), text);
            journal.log(tx, LogLine.Level.INFO, id + " has a " + text);
        });
    }
}
