package dev.paddock.services.rating;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Tally;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Imported files of battles, and the single battles that were fought here. */
public final class BattleTable {
    private final Transaction tx;

    public BattleTable(Transaction tx) {
        this.tx = tx;
    }

    /** The oldest first. */
    public List<BattleImport> imports() {
        return tx.sql
                .select(
                        "SELECT id, file_name, source, battles, models, row_count, digest, imported_by, imported_at FROM battle_imports ORDER BY id")
                .map((row, _) -> new BattleImport(
                        row.getInt("id"),
                        row.getString("file_name"),
                        Columns.word(row, "source", BattleSource.class),
                        row.getLong("battles"),
                        row.getInt("models"),
                        row.getLong("row_count"),
                        row.getString("digest"),
                        row.getString("imported_by"),
                        Columns.time(row, "imported_at")))
                .list();
    }

    /** @throws BadInputException if all battles together would be more than can be rated */
    public void add(BattleImport file, PackedTally tally) {
        tx.sql.execute(
                "INSERT INTO battle_imports VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                file.id(),
                tx.secrets.redact(file.fileName()),
                Units.word(file.source()),
                file.battles(),
                file.models(),
                tally.pairs,
                file.rows(),
                file.digest(),
                file.importedBy(),
                file.importedAt().toEpochMilli(),
                tally.bytes);
        // Files overlap, so the sums only say when a real count is needed.
        if (tx.sql
                .select(
                        "SELECT sum(models) > ? OR sum(pairs) > ? FROM battle_imports",
                        Tally.MAX_MODELS,
                        Tally.MAX_PAIRS)
                .mapTo(boolean.class)
                .one()) {
            tally(Pool.MIXED);
        }
        tx.ratings().outdate(file.source());
    }

    public void remove(BattleImport file) {
        tx.sql.execute("DELETE FROM battle_imports WHERE digest = ?", file.digest());
        tx.ratings().outdate(file.source());
    }

    /** Changes nothing if the pair has been decided before. */
    public void add(ReplyPair pair, BattleSource source, Winner winner, String decidedBy) {
        if (!tx.sql
                .select("SELECT EXISTS (SELECT 1 FROM battles WHERE id = ?)", pair.id())
                .mapTo(boolean.class)
                .one()) {
            addNew(List.of(new Battle(pair, source, winner, decidedBy, tx.now())));
        }
    }

    /** For battles whose ids are known to be new. */
    public void addNew(List<Battle> battles) {
        PreparedBatch rows = tx.sql.prepareBatch("INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        var results = new HashMap<List<String>, Long>();
        for (Battle battle : battles) {
            ReplyPair pair = battle.pair();
            List<String> result = List.of(
                    Units.word(battle.source()),
                    pair.left().toString(),
                    pair.right().toString(),
                    Units.word(battle.winner()));
            results.merge(result, 1L, Long::sum);
            rows.add(
                    pair.id(),
                    result.get(0),
                    result.get(1),
                    result.get(2),
                    result.get(3),
                    battle.decidedBy(),
                    battle.at().toEpochMilli(),
                    tx.redactedJson(pair));
        }
        rows.execute();
        PreparedBatch counts = tx.sql.prepareBatch("""
        INSERT INTO battle_counts VALUES (?, ?, ?, ?, ?) ON CONFLICT (source, left_model, right_model, winner)
        DO UPDATE SET battles = battle_counts.battles + excluded.battles""");
        results.forEach((result, times) ->
                counts.add(Stream.concat(result.stream(), Stream.of(times)).toArray()));
        counts.execute();
        battles.stream().map(Battle::source).distinct().forEach(tx.ratings()::outdate);
    }

    /** The newest first, without the API's, which would crowd out the rest. */
    public List<Battle> latest(int limit) {
        return tx.sql
                .select("SELECT * FROM battles WHERE source <> 'api' ORDER BY decided_at DESC, id LIMIT ?", limit)
                .map((row, _) -> new Battle(
                        Json.read(row.getString("bout"), ReplyPair.class),
                        Columns.word(row, "source", BattleSource.class),
                        Columns.word(row, "winner", Winner.class),
                        row.getString("decided_by"),
                        Columns.time(row, "decided_at")))
                .list();
    }

    public Map<BattleSource, Long> counts() {
        return tx.sql
                .select(
                        "SELECT source, battles AS n FROM battle_imports UNION ALL SELECT source, sum(battles) FROM battle_counts GROUP BY source")
                .map((row, _) -> Map.entry(Columns.word(row, "source", BattleSource.class), row.getLong("n")))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    }

    public Tally tally(Pool pool) {
        record Count(String left, String right, Winner winner, long times) {}
        var tally = new Tally();
        for (BattleSource source : pool.sources()) {
            tx.sql
                    .select("SELECT tally FROM battle_imports WHERE source = ? ORDER BY id", Units.word(source))
                    .map((row, _) -> row.getBytes(1))
                    .forEach(packed -> PackedTally.addTo(tally, packed));
            tx.sql
                    .select(
                            "SELECT left_model, right_model, winner, battles AS n FROM battle_counts WHERE source = ? ORDER BY left_model, right_model, winner",
                            Units.word(source))
                    .map((row, _) -> new Count(
                            row.getString(1),
                            row.getString(2),
                            Columns.word(row, "winner", Winner.class),
                            row.getLong("n")))
                    .forEach(result -> tally.add(result.left(), result.right(), result.winner(), result.times()));
        }
        return tally;
    }
}
