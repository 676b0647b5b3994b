package dev.paddock.services.rating;

import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Each pool's last fit and its past, and the pinned model. */
public final class RatingTable {
    private static final String PIN = "pin";

    /** The ratings are stale while {@code fitted} is below {@code changes}. */
    public record Version(long changes, long fitted) {
        public boolean stale() {
            return fitted < changes;
        }
    }

    private final Transaction tx;

    public RatingTable(Transaction tx) {
        this.tx = tx;
    }

    public Version version(Pool pool) {
        return tx.sql
                .select("SELECT changes, fitted FROM rating_pools WHERE pool = ?", Units.word(pool))
                .map((row, _) -> new Version(row.getLong(1), row.getLong(2)))
                .findOne()
                .orElse(new Version(0, 0));
    }

    /** In the order in which they were saved. */
    public List<Rating> all(Pool pool) {
        return tx.sql
                .select("SELECT * FROM ratings WHERE pool = ? ORDER BY position, elo DESC, name", Units.word(pool))
                .map((row, _) -> read(row))
                .list();
    }

    /** Those that belong to a submission, by its id. */
    public Map<String, Rating> of(Pool pool, List<SubmissionId> ids) {
        return Columns.inBatches(ids)
                .flatMap(some -> tx
                        .sql
                        .createQuery("SELECT * FROM ratings WHERE pool = :pool AND name IN (<ids>)")
                        .bind("pool", Units.word(pool))
                        .bindList("ids", some)
                        .map((row, _) -> read(row))
                        .list()
                        .stream())
                .collect(Collectors.toMap(Rating::name, rating -> rating));
    }

    /** The same for every submission. */
    public Map<String, Rating> ofSubmissions(Pool pool) {
        return tx.sql
                .select("SELECT ratings.* FROM ratings JOIN submissions ON id = name WHERE pool = ?", Units.word(pool))
                .map((row, _) -> read(row))
                .collect(Collectors.toMap(Rating::name, rating -> rating));
    }

    public int count(Pool pool) {
        return tx.sql
                .select("SELECT count(*) FROM ratings WHERE pool = ?", Units.word(pool))
                .mapTo(int.class)
                .one();
    }

    /** @param rating null if the submission's page has none */
    public void report(SubmissionId id, @Nullable Rating rating) {
        String pool = Units.word(Pool.REPORTED);
        tx.sql.execute("DELETE FROM ratings WHERE pool = ? AND name = ?", pool, id.toString());
        if (rating != null) {
            tx.sql.execute(
                    "INSERT INTO ratings VALUES (?, ?, 0, ?, 0, ?, ?, ?, 1, ?)",
                    pool,
                    id.toString(),
                    rating.elo(),
                    rating.battles(),
                    rating.wins(),
                    rating.ties(),
                    Units.word(Rating.Caveat.REPORTED));
        }
    }

    /** Those that have a rating in the pool. */
    public List<SubmissionId> submissions(Pool pool) {
        return tx.sql
                .select("SELECT id FROM submissions JOIN ratings ON name = id WHERE pool = ?", Units.word(pool))
                .map((row, _) -> SubmissionId.parse(row.getString(1)))
                .list();
    }

    public boolean has(Pool pool, String name) {
        return tx.sql
                .select("SELECT name FROM ratings WHERE pool = ? AND name = ?", Units.word(pool), name)
                .mapTo(String.class)
                .findOne()
                .isPresent();
    }

    /** Replaces the pool's ratings, unless a fit of these or later changes has been saved meanwhile. */
    public void save(Pool pool, long changes, List<Rating> ratings) {
        String word = Units.word(pool);
        if (tx.sql.execute("UPDATE rating_pools SET fitted = ? WHERE pool = ? AND fitted < ?", changes, word, changes)
                == 0) {
            return;
        }
        Map<String, Long> battlesBefore = all(pool).stream().collect(Collectors.toMap(Rating::name, Rating::battles));
        touchRated(pool);
        tx.sql.execute("DELETE FROM ratings WHERE pool = ?", word);
        PreparedBatch rows = tx.sql.prepareBatch("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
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
                    rating.caveat() == null ? null : Units.word(rating.caveat()));
        }
        rows.execute();
        touchRated(pool);
        remember(
                word,
                ratings.stream()
                        .filter(rating -> rating.battles() != battlesBefore.getOrDefault(rating.name(), 0L))
                        .toList());
        if (!ratings.stream().map(Rating::name).collect(Collectors.toSet()).containsAll(battlesBefore.keySet())) {
            tx.sql.execute(
                    "DELETE FROM rating_history WHERE pool = ? AND name NOT IN (SELECT name FROM ratings WHERE pool = ?)",
                    word,
                    word);
        }
        tx.touchWorkspace();
    }

    /** The oldest first. */
    public List<RatingPoint> history(Pool pool, String name) {
        return tx.sql
                .select(
                        "SELECT * FROM rating_history WHERE pool = ? AND name = ? ORDER BY step",
                        Units.word(pool),
                        name)
                .map((row, _) -> new RatingPoint(
                        Columns.time(row, "rated_at"),
                        row.getDouble("elo"),
                        row.getDouble("margin"),
                        row.getLong("battles")))
                .list();
    }

    public Optional<Pin> pin() {
        return tx.workspace().preference(PIN).map(json -> Json.read(json, Pin.class));
    }

    public void setPin(@Nullable Pin pin) {
        tx.workspace().setPreference(PIN, pin == null ? null : Json.write(pin));
        Stream.of(BattleSource.values()).forEach(this::outdate);
    }

    void outdate(BattleSource source) {
        for (Pool pool : Pool.values()) {
            if (pool.sources().contains(source)) {
                tx.sql.execute(
                        "INSERT INTO rating_pools VALUES (?, 1, 0) ON CONFLICT (pool) DO UPDATE SET changes = rating_pools.changes + 1",
                        Units.word(pool));
            }
        }
        tx.touchWorkspace();
    }

    /** Each point takes the place of those at its step and, after an undone import, of those beyond it. */
    private void remember(String pool, List<Rating> changed) {
        PreparedBatch later =
                tx.sql.prepareBatch("DELETE FROM rating_history WHERE pool = ? AND name = ? AND step >= ?");
        PreparedBatch points = tx.sql.prepareBatch("INSERT INTO rating_history VALUES (?, ?, ?, ?, ?, ?, ?)");
        for (Rating rating : changed) {
            int step = RatingPoint.step(rating.battles());
            later.add(pool, rating.name(), step);
            points.add(pool, rating.name(), step, tx.millis(), rating.elo(), rating.margin(), rating.battles());
        }
        later.execute();
        points.execute();
    }

    /** A submission's state holds its rating from people's votes. */
    private void touchRated(Pool pool) {
        if (pool == Pool.PEOPLE) {
            submissions(pool).forEach(tx::touch);
        }
    }

    private static Rating read(ResultSet row) throws SQLException {
        return new Rating(
                row.getString("name"),
                row.getDouble("elo"),
                row.getDouble("standard_error"),
                row.getLong("battles"),
                row.getLong("wins"),
                row.getLong("ties"),
                row.getInt("rating_group"),
                row.getString("caveat") == null ? null : Columns.word(row, "caveat", Rating.Caveat.class));
    }
}
