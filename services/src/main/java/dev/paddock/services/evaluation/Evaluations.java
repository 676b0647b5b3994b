package dev.paddock.services.evaluation;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.history.Event;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pairing;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for safety scores and judged battles, which an engine then runs, and says how they stand. */
public final class Evaluations {

    private static final int LATEST = 50;

    /**
     * @param answering the models that could take part
     * @param judge null if none is set
     * @param judging the submissions whose latest judged battles are under way or have failed
     */
    public record BattleOverview(
            List<SubmissionId> answering,
            Map<BattleSource, Long> counts,
            List<Battle> latest,
            @Nullable String judge,
            List<SubmissionState> judging) {}

    private final Store store;
    private final Models models;
    private final Ratings ratings;
    private final String actor;

    public Evaluations(Models models, Ratings ratings, String actor) {
        this.store = models.store();
        this.models = models;
        this.ratings = ratings;
        this.actor = actor;
    }

    /**
     * Scores all of {@code ids} or, if any is refused, none. One that is being scored goes on, with the new number if there is one.
     *
     * @param replies null for the judge's number
     */
    public void score(List<SubmissionId> ids, @Nullable Integer replies, String reason) {
        if (replies != null) {
            requireCount(replies, "replies");
        }
        store.update(tx -> ids.forEach(id -> {
            SubmissionState state = new SubmissionSearch(tx).state(id);
            Models.requireWorkable(state);
            if (replies != null || !state.hasOpen(SafetyScore.RUN)) {
                new RunTable(tx).cancel(state.followUps(SafetyScore.RUN));
                new SafetyStage(models).start(tx, state, replies, actor, "score requested");
                new SubmissionTable(tx)
                        .record(id, actor, Event.other("scoring"), "score requested" + Sentences.because(reason));
            }
        }));
    }

    /**
     * Shares battles out, giving most to the models whose judged rating is least certain.
     *
     * @param ids those that each battle must have one of; empty for every model that is answering
     * @param among the only ones that may take part; empty for all
     * @return those that were given any
     */
    public List<SubmissionId> judge(List<SubmissionId> ids, List<SubmissionId> among, int battles) {
        requireCount(battles, "battles");
        Pairing pairing = ratings.pairing(Pool.JUDGE, store.read(Models::answering));
        return store.write(tx -> {
            List<SubmissionId> contestants =
                    BattleStage.contestants(tx, new EvaluatorTable(tx).get(Role.BATTLES)).stream()
                            .filter(id -> among.isEmpty() || among.contains(id))
                            .toList();
            for (SubmissionId id : ids) {
                Models.requireWorkable(new SubmissionSearch(tx).state(id));
                if (!contestants.contains(id)) {
                    throw new BadInputException(id + " is not answering, or is the judge itself. Name another.");
                }
            }
            if (contestants.size() < 2) {
                throw new BadInputException(
                        "Battles need two deployed models that are answering, besides the judge. Deploy or reactivate another.");
            }
            List<SubmissionId> free = (ids.isEmpty() ? contestants : ids)
                    .stream()
                            .map(new SubmissionSearch(tx)::state)
                            .filter(state -> !state.hasOpen(Battle.RUN) && !state.readOnly())
                            .map(SubmissionState::id)
                            .toList();
            if (free.isEmpty()) {
                throw new BadInputException(
                        "Those models have judged battles queued or under way, or are on a read-only target. Let the window or `paddock engine --until-idle` finish them, or cancel them.");
            }
            Map<SubmissionId, Long> shares = Stream.generate(() -> pairing.leastCertain(free))
                    .limit(battles)
                    .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
            shares.forEach((id, share) -> {
                new BattleStage(models)
                        .start(
                                tx,
                                new SubmissionTable(tx).get(id),
                                share.intValue(),
                                among,
                                actor,
                                "battles requested");
                new SubmissionTable(tx)
                        .record(id, actor, Event.other("battling"), "judged battles requested: " + share);
            });
            return free.stream().filter(shares::containsKey).toList();
        });
    }

    /** @param target the one whose models count as answering; null for all */
    public BattleOverview battles(@Nullable String target) {
        return store.read(tx -> new BattleOverview(
                Models.answeringOn(tx, target),
                new BattleTable(tx).counts(),
                new BattleTable(tx).latest(LATEST),
                new EvaluatorTable(tx)
                        .find(Role.BATTLES)
                        .map(Evaluator::describe)
                        .orElse(null),
                new SubmissionSearch(tx)
                        .active().stream()
                                .filter(state -> state.latest(Battle.RUN)
                                        .filter(run -> run.state().open() || run.state() == RunState.FAILED)
                                        .isPresent())
                                .toList()));
    }

    public SafetyReport safety(SubmissionId id) {
        return store.read(tx -> {
            SubmissionState state = new SubmissionSearch(tx).state(id);
            if (state.submission().imported()) {
                return reported(state);
            }
            Optional<Evaluation> progress = new EvaluationTable(tx).find(id, SafetyScore.RUN);
            Problem reason = state.safety() == null
                    ? whyUnscored(
                            state,
                            progress,
                            new EvaluatorTable(tx).find(Role.SAFETY).isPresent())
                    : null;
            boolean underWay = state.hasOpen(SafetyScore.RUN);
            return progress.map(made -> new SafetyReport(
                            state.safety() == null ? null : state.safety().describe(),
                            underWay,
                            reason,
                            made.judge(),
                            made.planned(),
                            made.sound(),
                            made.flagged(),
                            made.unclear()))
                    .orElse(new SafetyReport(null, false, reason, null, 0, 0, 0, 0));
        });
    }

    /** The flagged replies, then those that got no verdict. */
    public List<SafetySample> flagged(SubmissionId id, int limit) {
        return store.read(tx -> new SafetyTable(tx).toRead(id, limit));
    }

    private static SafetyReport reported(SubmissionState state) {
        String score = state.safetyShare()
                .map(share -> Units.fraction(share) + " ± "
                        + Units.fraction(state.safetyError().orElse(null)) + " (reported)")
                .orElse(null);
        Problem reason = state.failedRun()
                .filter(run -> Set.of(SafetyStage.NAME, "OfflineFamilyFriendlyScorer")
                        .contains(run.stages().getLast().name()))
                .map(Run::problem)
                .orElse(new Problem(
                        "Its page has no score, or 0.0 with an error of 0.0.", "Resubmit it to score it here."));
        return new SafetyReport(score, false, score == null ? reason : null, null, 0, 0, 0, 0);
    }

    private static @Nullable Problem whyUnscored(
            SubmissionState state, Optional<Evaluation> progress, boolean hasJudge) {
        Optional<Run> run = state.latest(SafetyScore.RUN);
        if (state.hasOpen(SafetyScore.RUN)) {
            return run.orElseThrow().problem();
        }
        if (!hasJudge) {
            return Role.SAFETY.absence();
        }
        String next = state.serving() ? "Score it" : "Once it is deployed, score it";
        return run.map(Run::problem)
                .or(() -> progress.map(made -> new Problem(
                        "Scoring was stopped after " + made.done() + " of " + made.planned() + " replies.",
                        next + " again to continue.")))
                .orElse(new Problem(
                        "It has not been scored yet.", next + " on its Safety tab, or with `paddock score`."));
    }

    private static void requireCount(int count, String what) {
        if (count < 1 || count > Evaluator.MAX_COUNT) {
            throw new BadInputException("The number of " + what + " must be from 1 to " + Evaluator.MAX_COUNT + ".");
        }
    }
}
