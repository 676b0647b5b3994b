package dev.paddock.services.store;

import dev.paddock.model.battle.Battle;
import dev.paddock.model.battle.BattleImport;
import dev.paddock.model.battle.BattleSource;
import dev.paddock.model.battle.Bout;
import dev.paddock.model.battle.Pool;
import dev.paddock.model.battle.Tally;
import dev.paddock.model.battle.Winner;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Imported files of battles, and the single battles that were fought here. */
public final class BattleTable {
    private final Transaction tx;

    BattleTable(Transaction tx) {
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

    /** @return false, with nothing changed, if the bout has been decided before */
    public boolean add(Bout bout, BattleSource source, Winner winner, String decidedBy) {
        int rows = tx.sql.execute(
                "INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
                bout.id(),
                Units.word(source),
                bout.left().toString(),
                bout.right().toString(),
                Units.word(winner),
                decidedBy,
                tx.millis(),
                tx.redactedJson(bout));
        if (rows > 0) {
            tx.ratings().outdate(source);
        }
        return rows > 0;
    }

    /** The newest first. */
    public List<Battle> latest(int limit) {
        return tx.sql
                .select("SELECT * FROM battles ORDER BY decided_at DESC, id LIMIT ?", limit)
                .map((row, _) -> new Battle(
                        Json.read(row.getString("bout"), Bout.class),
                        Columns.word(row, "source", BattleSource.class),
                        Columns.word(row, "winner", Winner.class),
                        row.getString("decided_by"),
                        Columns.time(row, "decided_at")))
                .list();
    }

    public Map<BattleSource, Long> counts() {
        return tx.sql
                .select(
                        "SELECT source, battles AS n FROM battle_imports UNION ALL SELECT source, count(*) FROM battles GROUP BY source")
                .map((row, _) -> Map.entry(Columns.word(row, "source", BattleSource.class), row.getLong("n")))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    }

    public Tally tally(Pool pool) {
        record Result(String left, String right, Winner winner, long times) {}
        var tally = new Tally();
        for (BattleSource source : pool.sources()) {
            tx.sql
                    .select("SELECT tally FROM battle_imports WHERE source = ? ORDER BY id", Units.word(source))
                    .map((row, _) -> row.getBytes(1))
                    .forEach(packed -> PackedTally.addTo(tally, packed));
            tx.sql
                    .select(
                            "SELECT left_model, right_model, winner, count(*) AS n FROM battles WHERE source = ? GROUP BY left_model, right_model, winner",
                            Units.word(source))
                    .map((row, _) -> new Result(
                            row.getString(1),
                            row.getString(2),
                            Columns.word(row, "winner", Winner.class),
                            row.getLong("n")))
                    .forEach(result -> tally.add(result.left(), result.right(), result.winner(), result.times()));
        }
        return tally;
    }
}
