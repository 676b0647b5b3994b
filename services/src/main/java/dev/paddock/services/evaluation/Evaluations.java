package dev.paddock.services.evaluation;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.rating.Pairing;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.FollowUps;
import dev.paddock.services.submission.Models;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for safety scores and judged battles, which an engine then runs, and says how they stand. */
public final class Evaluations {
    private final Store store;
    private final Ratings ratings;
    private final String actor;

    public Evaluations(Store store, Ratings ratings, String actor) {
        this.store = store;
        this.ratings = ratings;
        this.actor = actor;
    }

    /**
     * Scores all of {@code ids} or, if any is refused, none. One that is being scored goes on, with the new number if there is one.
     *
     * @param replies null for the judge's number
     */
    public void score(List<SubmissionId> ids, @Nullable Integer replies) {
        if (replies != null) {
            requireCount(replies, "replies");
        }
        store.update(tx -> ids.forEach(id -> {
            SubmissionState state = tx.search().state(id);
            Models.requireWorkable(state);
            if (replies != null || !state.hasOpen(RunKind.SAFETY)) {
                stop(tx, RunKind.SAFETY, id);
                FollowUps.score(tx, state, replies, actor, "score requested");
                tx.history().add(id, actor, "scoring", "score requested");
            }
        }));
    }

    /**
     * Shares battles out, giving most to the models whose judged rating is least certain.
     *
     * @param ids those that each battle must have one of; empty for every model that is answering
     * @return those that were given any
     */
    public List<SubmissionId> judge(List<SubmissionId> ids, int battles) {
        requireCount(battles, "battles");
        Pairing pairing = ratings.pairing(Pool.JUDGE, store.read(Models::answering));
        return store.write(tx -> {
            List<SubmissionId> contestants =
                    FollowUps.contestants(tx, tx.evaluators().get(Role.BATTLES));
            for (SubmissionId id : ids) {
                Models.requireWorkable(tx.search().state(id));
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
                            .map(tx.search()::state)
                            .filter(state -> !state.hasOpen(RunKind.BATTLES) && !state.readOnly())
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
                FollowUps.battle(tx, id, share.intValue(), actor, "battles requested");
                tx.history().add(id, actor, "battling", "judged battles requested: " + share);
            });
            return free.stream().filter(shares::containsKey).toList();
        });
    }

    /** Cancels the follow-ups of one kind. What they have finished is kept. */
    public void stop(RunKind kind, List<SubmissionId> ids) {
        store.update(tx -> ids.forEach(id -> {
            SubmissionState state = tx.search().state(id);
            if (state.hasOpen(kind)) {
                tx.targets().requireWritable(state.submission().target());
                stop(tx, kind, id);
                tx.history().add(id, actor, "measuring stopped", "the " + Units.word(kind) + " run was cancelled");
            }
        }));
    }

    private static void stop(Transaction tx, RunKind kind, SubmissionId id) {
        tx.runs()
                .cancel(tx.search().state(id).followUps().stream()
                        .filter(run -> run.kind() == kind)
                        .toList());
    }

    public SafetyReport safety(SubmissionId id) {
        return store.read(tx -> {
            SubmissionState state = tx.search().state(id);
            if (state.submission().imported()) {
                return reported(state);
            }
            Optional<Evaluation> progress = tx.evaluations().find(id, RunKind.SAFETY);
            Problem reason = state.safety() == null
                    ? whyUnscored(
                            state, progress, tx.evaluators().find(Role.SAFETY).isPresent())
                    : null;
            boolean underWay = state.hasOpen(RunKind.SAFETY);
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
        return store.read(tx -> tx.safety().toRead(id, limit));
    }

    private static SafetyReport reported(SubmissionState state) {
        String score = state.safetyShare()
                .map(share -> Units.fraction(share) + " ± "
                        + Units.fraction(state.safetyError().orElse(null)) + " (reported)")
                .orElse(null);
        Problem reason = state.failedRun()
                .filter(run ->
                        StageKind.resembling(run.stages().getLast().name()).equals(Optional.of(StageKind.SAFETY)))
                .map(Run::problem)
                .orElse(new Problem(
                        "Its page has no score, or 0.0 with an error of 0.0.", "Resubmit it to score it here."));
        return new SafetyReport(score, false, score == null ? reason : null, null, 0, 0, 0, 0);
    }

    private static @Nullable Problem whyUnscored(
            SubmissionState state, Optional<Evaluation> progress, boolean hasJudge) {
        Optional<Run> run = state.latest(RunKind.SAFETY);
        if (state.hasOpen(RunKind.SAFETY)) {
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
