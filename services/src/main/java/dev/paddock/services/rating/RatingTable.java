package dev.paddock.services.rating;

import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.EmptyHandling;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Each pool's last fit and its past, and the pinned model. */
public record RatingTable(Transaction tx) {
    private static final String PIN = "pin";
    private static final String RATINGS = "SELECT ratings.*, rating_group AS \"group\" FROM ratings WHERE";

    /** The ratings are stale while {@code fitted} is below {@code changes}. */
    public record Version(long changes, long fitted) {
        public boolean stale() {
            return fitted < changes;
        }
    }

    /** The number of single battles counts as changes, so that a vote need not write the pool's row. */
    public Version version(Pool pool) {
        return tx.sql()
                .createQuery("""
            SELECT coalesce((SELECT changes FROM rating_pools WHERE pool = :pool), 0)
                    + (SELECT coalesce(sum(battles), 0) FROM battle_counts WHERE source IN (<sources>)) AS changes,
                coalesce((SELECT fitted FROM rating_pools WHERE pool = :pool), 0) AS fitted""")
                .bind("pool", pool)
                .bindList(EmptyHandling.NULL_KEYWORD, "sources", pool.sources())
                .mapTo(Version.class)
                .one();
    }

    /** In the order in which they were saved. */
    public List<Rating> all(Pool pool) {
        return tx.sql()
                .select(RATINGS + " pool = ? ORDER BY position, elo DESC, name", pool)
                .mapTo(Rating.class)
                .list();
    }

    /** Those that belong to a submission, by its id. */
    public Map<String, Rating> of(Pool pool, List<SubmissionId> ids) {
        return Columns.inBatches(ids)
                .flatMap(some -> tx
                        .sql()
                        .createQuery(RATINGS + " pool = :pool AND name IN (<ids>)")
                        .bind("pool", pool)
                        .bindList("ids", some)
                        .mapTo(Rating.class)
                        .list()
                        .stream())
                .collect(Collectors.toMap(Rating::name, rating -> rating));
    }

    public int count(Pool pool) {
        return tx.sql()
                .select("SELECT count(*) FROM ratings WHERE pool = ?", pool)
                .mapTo(int.class)
                .one();
    }

    /** What pages report, in place of whatever an earlier import of {@code pages} left. */
    public void replaceReported(List<SubmissionId> pages, List<Rating> reported) {
        Columns.inBatches(pages)
                .forEach(some -> tx.sql()
                        .createUpdate("DELETE FROM ratings WHERE pool = 'reported' AND name IN (<ids>)")
                        .bindList("ids", some)
                        .execute());
        PreparedBatch rows = tx.sql()
                .prepareBatch(
                        "INSERT INTO ratings (pool, name, position, elo, standard_error, battles, wins, ties, rating_group, caveat) VALUES ('reported', ?, 0, ?, 0, ?, ?, ?, 1, 'reported')");
        reported.forEach(
                rating -> rows.add(rating.name(), rating.elo(), rating.battles(), rating.wins(), rating.ties()));
        rows.execute();
        tx.changed(Topic.RATINGS);
    }

    /** Those that have a rating in the pool. */
    public List<SubmissionId> submissions(Pool pool) {
        return tx.sql()
                .select("SELECT id FROM submissions JOIN ratings ON name = id WHERE pool = ?", pool)
                .mapTo(SubmissionId.class)
                .list();
    }

    public boolean has(Pool pool, String name) {
        return tx.sql()
                .select("SELECT name FROM ratings WHERE pool = ? AND name = ?", pool, name)
                .mapTo(String.class)
                .findOne()
                .isPresent();
    }

    /** Replaces the pool's ratings, unless a fit of these or later changes has been saved meanwhile. */
    public void save(Pool pool, long changes, List<Rating> ratings) {
        String word = Units.word(pool);
        if (tx.sql()
                        .execute(
                                "INSERT INTO rating_pools (pool, changes, fitted) VALUES (?, 0, ?) ON CONFLICT (pool) DO UPDATE SET fitted = excluded.fitted WHERE rating_pools.fitted < excluded.fitted",
                                word,
                                changes)
                == 0) {
            return;
        }
        Map<String, Long> battlesBefore = all(pool).stream().collect(Collectors.toMap(Rating::name, Rating::battles));
        touchRated(pool);
        tx.sql().execute("DELETE FROM ratings WHERE pool = ?", word);
        PreparedBatch rows = tx.sql()
                .prepareBatch(
                        "INSERT INTO ratings (pool, name, position, elo, standard_error, battles, wins, ties, rating_group, caveat) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
        for (Rating rating : ratings) {
            rows.add(
                    word,
                    rating.name(),
                    rows.size(),
                    rating.elo(),
                    rating.standardError(),
                    rating.battles(),
                    rating.wins(),
                    rating.ties(),
                    rating.group(),
                    rating.caveat());
        }
        rows.execute();
        touchRated(pool);
        remember(
                word,
                ratings.stream()
                        .filter(rating -> rating.battles() != battlesBefore.getOrDefault(rating.name(), 0L))
                        .toList());
        if (!ratings.stream().map(Rating::name).collect(Collectors.toSet()).containsAll(battlesBefore.keySet())) {
            tx.sql()
                    .execute(
                            "DELETE FROM rating_history WHERE pool = ? AND name NOT IN (SELECT name FROM ratings WHERE pool = ?)",
                            word,
                            word);
        }
        tx.changed(Topic.RATINGS);
    }

    /** The oldest first. */
    public List<RatingPoint> history(Pool pool, String name) {
        return tx.sql()
                .select(
                        "SELECT rated_at AS at, elo, margin, battles FROM rating_history WHERE pool = ? AND name = ? ORDER BY step",
                        pool,
                        name)
                .mapTo(RatingPoint.class)
                .list();
    }

    public Optional<Pin> pin() {
        return new WorkspaceTable(tx).preference(PIN).map(json -> StoredPin.COLUMN.read(json, "the workspace"));
    }

    void setPin(@Nullable Pin pin) {
        new WorkspaceTable(tx).setPreference(PIN, pin == null ? null : StoredPin.COLUMN.write(pin));
        Stream.of(BattleSource.values()).forEach(this::outdate);
    }

    void outdate(BattleSource source) {
        tx.lock("battle imports");
        for (Pool pool : Pool.values()) {
            if (pool.sources().contains(source)) {
                tx.sql()
                        .execute(
                                "INSERT INTO rating_pools (pool, changes, fitted) VALUES (?, 1, 0) ON CONFLICT (pool) DO UPDATE SET changes = rating_pools.changes + 1",
                                pool);
            }
        }
        tx.changed(Topic.RATINGS);
    }

    /** Each point takes the place of those at its step and, after an undone import, of those beyond it. */
    private void remember(String pool, List<Rating> changed) {
        PreparedBatch later =
                tx.sql().prepareBatch("DELETE FROM rating_history WHERE pool = ? AND name = ? AND step >= ?");
        PreparedBatch points = tx.sql()
                .prepareBatch(
                        "INSERT INTO rating_history (pool, name, step, rated_at, elo, margin, battles) VALUES (?, ?, ?, ?, ?, ?, ?)");
        for (Rating rating : changed) {
            int step = RatingPoint.step(rating.battles());
            later.add(pool, rating.name(), step);
            points.add(pool, rating.name(), step, tx.now(), rating.elo(), rating.margin(), rating.battles());
        }
        later.execute();
        points.execute();
    }

    /** A submission's state holds its rating from people's votes. */
    private void touchRated(Pool pool) {
        if (pool == Pool.PEOPLE) {
            submissions(pool).forEach(id -> tx.changed(Topic.STATE, id));
        }
    }
}
