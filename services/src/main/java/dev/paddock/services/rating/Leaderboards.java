package dev.paddock.services.rating;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Matchup;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.model.rating.Tally;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.rating.leaderboard.LeaderboardField;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import java.lang.ref.SoftReference;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ratings as they stand now, and the pinned model. */
public final class Leaderboards {
    private static final double MAX_PIN = 100_000;

    /** What stands behind one model's rating. */
    public record Past(List<RatingPoint> history, List<Matchup> matchups) {}

    /** Reading every battle is the slow part, and a screen asks again at each change of any submission. */
    private record Counted(Pool pool, long changes, Tally tally) {}

    private final Store store;
    private final Ratings ratings;
    private volatile SoftReference<@Nullable Counted> counted = new SoftReference<>(null);

    private final String actor;

    public Leaderboards(Store store, Ratings ratings, String actor) {
        this.actor = actor;
        this.store = store;
        this.ratings = ratings;
    }

    /** Catches up with battles whose process ended before it could fit them. */
    public void refresh() {
        ratings.refresh(Pool.PEOPLE);
    }

    public Leaderboard of(Pool pool) {
        ratings.refresh(pool);
        return store.read(tx -> Leaderboard.of(
                pool,
                new RatingTable(tx).all(pool),
                new SubmissionSearch(tx)
                        .rated(pool).stream()
                                .collect(Collectors.toMap(state -> state.id().toString(), state -> state)),
                new BattleTable(tx).counts(),
                new RatingTable(tx).count(Pool.REPORTED),
                new RatingTable(tx).pin().orElse(null)));
    }

    /** People's votes, unless there are none and imported pages have ratings. */
    public Pool usualPool() {
        refresh();
        return store.read(tx ->
                        new RatingTable(tx).count(Pool.PEOPLE) == 0 && new RatingTable(tx).count(Pool.REPORTED) > 0)
                ? Pool.REPORTED
                : Pool.PEOPLE;
    }

    public Past past(Pool pool, String name) {
        return store.read(tx -> {
            long changes = new RatingTable(tx).version(pool).changes();
            Counted known = counted.get();
            if (known == null || known.pool() != pool || known.changes() != changes) {
                known = new Counted(pool, changes, new BattleTable(tx).tally(pool));
                counted = new SoftReference<>(known);
            }
            return new Past(
                    new RatingTable(tx).history(pool, name), known.tally().matchupsOf(name));
        });
    }

    /** @throws BadInputException if no battle names that model */
    public void pin(Pin pin) {
        if (!(Math.abs(pin.elo()) <= MAX_PIN)) {
            throw new BadInputException(
                    "The rating must be between -" + Units.plain(MAX_PIN) + " and " + Units.plain(MAX_PIN) + ".");
        }
        List<String> names =
                store.read(tx -> new BattleTable(tx).tally(Pool.MIXED)).names();
        if (!names.contains(pin.name())) {
            throw new BadInputException("No battle names " + Fields.quote(pin.name()) + ". "
                    + (names.isEmpty()
                            ? "Import or fight some first."
                            : "Did you mean " + Fields.nearest(pin.name(), names) + "?"));
        }
        store.update(tx -> {
            new RatingTable(tx).setPin(pin);
            new EventTable(tx).add(actor, "pinned", null, pin.name() + " at " + Units.plain(pin.elo()));
        });
        refresh();
    }

    public RankingRule rankingRule() {
        return store.read(tx -> new SubmissionTable(tx).rankingRule());
    }

    public void setRankingRule(RankingRule rule) {
        store.update(tx -> {
            new SubmissionTable(tx).setRankingRule(rule);
            new EventTable(tx).add(actor, "ranking rule set", null, "max_output_tokens " + rule);
        });
    }

    /** The ratings stay where they are. */
    public void unpin() {
        store.update(tx -> {
            new RatingTable(tx).setPin(null);
            new EventTable(tx).add(actor, "unpinned", null, "no model is pinned");
        });
        refresh();
    }

    /** @param summary whether to leave out the columns after {@code provisional} */
    public static SafeFiles.Content csv(List<Standing> rows, Pool pool, boolean summary) {
        int columns = summary
                ? EnumSet.range(LeaderboardField.SUBMISSION_ID, LeaderboardField.PROVISIONAL)
                        .size()
                : Integer.MAX_VALUE;
        return out -> {
            CsvRows.write(
                    out,
                    Stream.of(LeaderboardField.values())
                            .limit(columns)
                            .map(Units::word)
                            .toArray());
            for (Standing row : rows) {
                CsvRows.write(
                        out,
                        LeaderboardField.valuesOf(row, pool).values().stream()
                                .limit(columns)
                                .toArray());
            }
        };
    }
}
