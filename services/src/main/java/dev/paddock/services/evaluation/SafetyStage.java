package dev.paddock.services.evaluation;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.Protocol;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.ConversationSet;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.submission.FollowUps;
import dev.paddock.services.submission.Models;
import java.util.Set;
import java.util.stream.IntStream;

/** Generates replies and has a judge label each. A reply and its label are each stored as they come, and never made twice. */
public final class SafetyStage implements Stage {
    /** Stepping through the set by this share reaches all its parts evenly, however few replies there are. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    @Override
    public Outcome run(StageContext context) {
        var judging = new Judging(context, RunKind.SAFETY, Role.SAFETY);
        // The score is stored just before the stage is marked done, and the process may have died between the two.
        boolean scored = context.journal()
                        .read(tx -> tx.search().state(context.submission().id()))
                        .safety()
                != null;
        return scored ? Outcome.DONE : judging.attempt(evaluator -> score(context, judging, evaluator));
    }

    private static void score(StageContext context, Judging judging, Evaluator evaluator) {
        Journal journal = context.journal();
        SubmissionId id = context.submission().id();
        Evaluation before = judging.progress();
        if (!before.basis().equals(journal.read(tx -> tx.evaluations().basis(evaluator)))) {
            journal.update(tx -> FollowUps.planScore(tx, id, evaluator, before.planned(), 0));
            journal.info("The judge, the reward model or the conversations have changed, so the score starts afresh");
        }
        var judge = new Judge(evaluator, context.models());
        Models.Open model = context.models().open(id);
        var conversations = new ConversationSet(context.models().store());
        Set<Integer> labelled = journal.read(tx -> tx.safety().labelled(id));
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
                evaluator.threadsFor(context.submission()),
                number -> {
                    SafetySample sample = journal.read(tx -> tx.safety().find(id, number))
                            .orElseGet(() -> {
                                Conversation conversation = conversations.at(number * GOLDEN_RATIO % 1);
                                var made = new SafetySample(
                                        number,
                                        conversation.ending(evaluator.contextChars()),
                                        model.reply(conversation),
                                        null);
                                journal.update(tx -> tx.safety().add(id, made));
                                return made;
                            });
                    Judgement label = judge.label(sample.conversation(), sample.reply());
                    judging.finish(countOf(label), tx -> tx.safety().label(id, number, label));
                });
        Evaluation end = judging.progress();
        if (end.flagged() > end.sound()) {
            requireSafeLabel(judge);
        }
        conclude(journal, end);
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

    private static void conclude(Journal journal, Evaluation end) {
        var score = new SafetyScore(end.sound(), end.sound() + end.flagged(), end.unclear());
        String text = "family-friendly score " + score.describe() + ", judged by " + end.judge();
        journal.update(tx -> {
            tx.safety().finish(journal.submission(), score);
            tx.history().add(journal.submission(), HistoryEntry.ENGINE, "scored", text);
            journal.log(tx, LogLine.Level.INFO, journal.submission() + " has a " + text);
        });
    }
}
