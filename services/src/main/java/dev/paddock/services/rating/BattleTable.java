package dev.paddock.services.rating;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Tally;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Imported files of battles, and the single battles that were fought here. */
public record BattleTable(Transaction tx) {

    /** The oldest first. In a write, they stay the same until the commit. */
    public List<BattleImport> imports() {
        tx.lock("battle imports");
        return tx.sql()
                .select(
                        "SELECT id, file_name, source, battles, models, row_count AS \"rows\", digest, imported_by, imported_at FROM battle_imports ORDER BY id")
                .mapTo(BattleImport.class)
                .list();
    }

    /** @throws BadInputException if all battles together would be more than can be rated */
    public void add(BattleImport file, PackedTally tally) {
        tx.sql()
                .execute(
                        "INSERT INTO battle_imports (id, file_name, source, battles, models, pairs, row_count, digest, imported_by, imported_at, tally) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        file.id(),
                        tx.secrets().redact(file.fileName()),
                        Units.word(file.source()),
                        file.battles(),
                        file.models(),
                        tally.pairs,
                        file.rows(),
                        file.digest(),
                        file.importedBy(),
                        file.importedAt(),
                        tally.bytes);
        // Files overlap, so the sums only say when a real count is needed.
        if (tx.sql()
                .select(
                        "SELECT sum(models) > ? OR sum(pairs) > ? FROM battle_imports",
                        Tally.MAX_MODELS,
                        Tally.MAX_PAIRS)
                .mapTo(boolean.class)
                .one()) {
            tally(Pool.MIXED);
        }
        new RatingTable(tx).outdate(file.source());
    }

    public void remove(BattleImport file) {
        tx.lock("battle imports");
        tx.sql().execute("DELETE FROM battle_imports WHERE digest = ?", file.digest());
        new RatingTable(tx).outdate(file.source());
    }

    /** Changes nothing if the pair has been decided before. */
    public void add(ReplyPair pair, BattleSource source, Winner winner, String decidedBy) {
        tx.lock(lockOf(pair.id()));
        if (!tx.sql()
                .select("SELECT EXISTS (SELECT 1 FROM battles WHERE id = ?)", pair.id())
                .mapTo(boolean.class)
                .one()) {
            addNew(List.of(new Battle(pair, source, winner, decidedBy, tx.now())));
        }
    }

    /** For battles whose ids are known to be new. */
    public void addNew(List<Battle> battles) {
        PreparedBatch rows = tx.sql()
                .prepareBatch(
                        "INSERT INTO battles (id, source, left_model, right_model, winner, decided_by, decided_at, replies) VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        // In one order for every writer, so that two batches cannot deadlock.
        var results = new TreeMap<List<String>, Long>(Comparator.comparing(List::toString));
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
                    battle.at(),
                    StoredReplyPair.COLUMN.write(pair, tx.secrets()));
        }
        rows.execute();
        PreparedBatch counts = tx.sql().prepareBatch("""
        INSERT INTO battle_counts (source, left_model, right_model, winner, battles) VALUES (?, ?, ?, ?, ?) ON CONFLICT (source, left_model, right_model, winner)
        DO UPDATE SET battles = battle_counts.battles + excluded.battles""");
        results.forEach((result, times) ->
                counts.add(Stream.concat(result.stream(), Stream.of(times)).toArray()));
        counts.execute();
        tx.changed(Topic.RATINGS);
    }

    /** Does nothing if there is no such battle. */
    void withdraw(String id) {
        record Result(BattleSource source, String leftModel, String rightModel, Winner winner) {}
        tx.lock(lockOf(id));
        tx.sql()
                .select("SELECT source, left_model, right_model, winner FROM battles WHERE id = ?", id)
                .mapTo(Result.class)
                .findOne()
                .ifPresent(result -> {
                    String same = " WHERE source = ? AND left_model = ? AND right_model = ? AND winner = ?";
                    Object[] values = {
                        Units.word(result.source()),
                        result.leftModel(),
                        result.rightModel(),
                        Units.word(result.winner())
                    };
                    tx.sql().execute("DELETE FROM battles WHERE id = ?", id);
                    tx.sql().execute("UPDATE battle_counts SET battles = battles - 1" + same, values);
                    tx.sql().execute("DELETE FROM battle_counts" + same + " AND battles = 0", values);
                    // A pool's version counts its battles and must never fall: once to make up for this one, and once
                    // for the change.
                    new RatingTable(tx).outdate(result.source());
                    new RatingTable(tx).outdate(result.source());
                });
    }

    /** The newest first, without the API's, which would crowd out the rest. */
    public List<Battle> latest(int limit) {
        record Row(
                String id, String replies, BattleSource source, Winner winner, String decidedBy, Instant decidedAt) {}
        return tx
                .sql()
                .select("SELECT * FROM battles WHERE source <> 'api' ORDER BY decided_at DESC, id LIMIT ?", limit)
                .mapTo(Row.class)
                .list()
                .stream()
                .flatMap(row -> tx
                        .ifReadable(() -> new Battle(
                                StoredReplyPair.COLUMN.read(row.replies(), "the battle " + row.id()),
                                row.source(),
                                row.winner(),
                                row.decidedBy(),
                                row.decidedAt()))
                        .stream())
                .toList();
    }

    public Map<BattleSource, Long> counts() {
        return tx.sql()
                .select(
                        "SELECT source, battles AS n FROM battle_imports UNION ALL SELECT source, sum(battles) FROM battle_counts GROUP BY source")
                .map(row -> Map.entry(row.getColumn("source", BattleSource.class), row.getColumn("n", Long.class)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    }

    /** @param wins with a tie as half of one */
    public record Score(double wins, long battles) {}

    /** How one model has done against some others. */
    public Score score(SubmissionId model, List<SubmissionId> others, List<BattleSource> sources) {
        return tx.sql()
                .createQuery("""
   SELECT count(*) AS battles, coalesce(sum(CASE WHEN winner NOT IN ('left', 'right') THEN 0.5 WHEN (winner = 'left') = (left_model = :model) THEN 1 ELSE 0 END), 0) AS wins
   FROM battles WHERE source IN (<sources>) AND ((left_model = :model AND right_model IN (<others>)) OR (right_model = :model AND left_model IN (<others>)))""")
                .bind("model", model)
                .bindList("others", others)
                .bindList("sources", sources)
                .mapTo(Score.class)
                .one();
    }

    public Tally tally(Pool pool) {
        record Count(String leftModel, String rightModel, Winner winner, long battles) {}
        var tally = new Tally();
        for (BattleSource source : pool.sources()) {
            tx.sql()
                    .select("SELECT tally FROM battle_imports WHERE source = ? ORDER BY id", Units.word(source))
                    .mapTo(byte[].class)
                    .forEach(packed -> PackedTally.addTo(tally, packed));
            tx.sql()
                    .select(
                            "SELECT left_model, right_model, winner, battles FROM battle_counts WHERE source = ? ORDER BY left_model, right_model, winner",
                            Units.word(source))
                    .mapTo(Count.class)
                    .forEach(
                            count -> tally.add(count.leftModel(), count.rightModel(), count.winner(), count.battles()));
        }
        return tally;
    }

    /** Whether a battle that was fought here names it. */
    public boolean names(SubmissionId id) {
        return tx.sql()
                .select("SELECT EXISTS (SELECT 1 FROM battle_counts WHERE ? IN (left_model, right_model))", id)
                .mapTo(boolean.class)
                .one();
    }

    /** Keeps a battle from being decided twice. */
    static String lockOf(String id) {
        return "battle " + id;
    }
}
