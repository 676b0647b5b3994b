package dev.paddock.services.evaluation;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.ConversationSet;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.RunRequest;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.FollowUp;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets a model against others, with a judge deciding each battle. */
public final class BattleStage extends FollowUp {
    record Parameters(List<String> among) {}

    private final Models models;

    public BattleStage(Models models) {
        super(Battle.RUN, "BattleJudge", "battles stopped");
        this.models = models;
    }

    /** Every answering model but the judge, which would favour its own replies. */
    static List<SubmissionId> contestants(Transaction tx, Evaluator judge) {
        return Models.answering(tx).stream()
                .filter(id -> !id.toString().equals(judge.submission()))
                .toList();
    }

    /** @param among the only opponents; empty for any */
    void start(
            Transaction tx, Submission submission, int battles, List<SubmissionId> among, String actor, String reason) {
        new EvaluationTable(tx).begin(submission.id(), kind(), new EvaluatorTable(tx).get(Role.BATTLES), battles, 0, 0);
        RunRequest request = request(submission, actor, reason);
        new RunTable(tx)
                .enqueue(
                        among.isEmpty()
                                ? request
                                : request.with(new Parameters(among.stream()
                                        .map(SubmissionId::toString)
                                        .toList())));
    }

    @Override
    protected void afterDeployment(Transaction tx, SubmissionState state, Target target) {
        new EvaluatorTable(tx)
                .find(Role.BATTLES)
                .filter(judge -> judge.battlesAfterDeployment() > 0
                        && new EvaluationTable(tx).find(state.id(), kind()).isEmpty())
                .ifPresent(judge -> {
                    List<SubmissionId> contestants = contestants(tx, judge);
                    if (contestants.contains(state.id()) && contestants.size() > 1) {
                        start(
                                tx,
                                state.submission(),
                                judge.battlesAfterDeployment(),
                                List.of(),
                                HistoryEntry.ENGINE,
                                FOLLOWS_DEPLOYMENT);
                    }
                });
    }

    /** Any model may be drawn as an opponent. */
    @Override
    public boolean sendsRequestsTo(Transaction tx, Subject other) {
        return true;
    }

    @Override
    public Outcome run(StageContext<Submission> context) {
        var judging = new Judging(context, Battle.RUN, Role.BATTLES);
        return judging.attempt(evaluator -> fight(context, judging, evaluator));
    }

    private void fight(StageContext<Submission> context, Judging judging, Evaluator evaluator) {

        SubmissionId id = context.subject().id();
        var judge = new Judge(evaluator, models);
        var ratings = new Ratings(models.store());
        var conversations = new ConversationSet(models.store());
        var open = new ConcurrentHashMap<>(Map.of(id, models.open(id)));
        Set<SubmissionId> down = ConcurrentHashMap.newKeySet();
        Evaluation before = judging.progress();
        judging.forEach(
                IntStream.range(before.done(), before.planned()).boxed().toList(),
                evaluator.threadsFor(context.subject().targetId()),
                _ -> {
                    SubmissionId other;
                    do {
                        List<SubmissionId> others = opponents(context, evaluator, down);
                        other = ratings.pairing(
                                        Pool.JUDGE,
                                        Stream.concat(Stream.of(id), others.stream())
                                                .toList())
                                .opponent(id, others);
                        try {
                            open.computeIfAbsent(other, models::open);
                        } catch (StageException | BadInputException e) {
                            down.add(other);
                        }
                    } while (down.contains(other));
                    Conversation conversation = conversations.any();
                    Function<SubmissionId, String> reply = model ->
                            models.testing(requireNonNull(open.get(model))).reply(conversation);
                    var pair = new ReplyPair(
                            UUID.randomUUID().toString(),
                            conversation.ending(evaluator.contextChars()),
                            id,
                            reply.apply(id),
                            other,
                            reply.apply(other));
                    judge.decide(conversation, pair.leftReply(), pair.rightReply())
                            .ifPresentOrElse(
                                    decision -> judging.finish(
                                            decision.consistent() ? Evaluation.Count.SOUND : Evaluation.Count.FLAGGED,
                                            tx -> new BattleTable(tx)
                                                    .add(
                                                            pair,
                                                            BattleSource.JUDGE,
                                                            decision.winner(),
                                                            evaluator.describe())),
                                    () -> judging.finish(Evaluation.Count.UNCLEAR, _ -> {}));
                });
        ratings.refresh(Pool.JUDGE);
        Evaluation end = judging.progress();
        context.journal()
                .info(Units.count(end.sound() + end.flagged(), "model-judged battle") + " by " + evaluator.describe()
                        + ". The verdict changed with the sides in " + end.flagged() + ", which count as ties; "
                        + end.unclear() + " more got no verdict");
    }

    private static List<SubmissionId> opponents(
            StageContext<Submission> context, Evaluator judge, Set<SubmissionId> down) {
        Optional<Parameters> limit = context.optionalParameters(Parameters.class);
        List<SubmissionId> others = context.journal().read(tx -> contestants(tx, judge)).stream()
                .filter(other -> !other.equals(context.subject().id()) && !down.contains(other))
                .filter(other -> limit.map(only -> only.among().contains(other.toString()))
                        .orElse(true))
                .toList();
        if (others.isEmpty()) {
            throw StageException.failed("No other model is answering.", "Deploy one, then start more battles.");
        }
        return others;
    }
}
