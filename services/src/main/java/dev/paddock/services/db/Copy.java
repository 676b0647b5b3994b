package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Copies every row from one store to another, whichever databases they are in. */
public final class Copy {
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_CHARS = 4_000_000;
    private static final Set<String> FILLED_BY_OPENING =
            Set.of("workspace", "preferences", "engines", "monitors", "changes", "rating_pools");

    /** No engine works on the copy yet, and nobody reads its feed. */
    private static final Set<String> LEFT_BEHIND = Set.of("engines", "monitors", "changes");

    private Copy() {}

    /**
     * @param stopped asked after each row; true abandons the copy
     * @return how many rows there were
     * @throws BadInputException unless {@code to} is empty
     */
    public static long all(Transaction from, Transaction to, BooleanSupplier stopped) {
        to.lock("workspace");
        List<String> tables = tables(from);
        for (String table : tables) {
            if (FILLED_BY_OPENING.contains(table)) {
                to.sql().execute("DELETE FROM " + table);
            } else if (to.sql()
                    .select("SELECT EXISTS (SELECT 1 FROM " + table + ")")
                    .mapTo(boolean.class)
                    .one()) {
                throw new BadInputException(
                        "That database already holds a workspace, so nothing was copied. Name an empty one.");
            }
        }
        long rows = tables.stream()
                .filter(table -> !LEFT_BEHIND.contains(table))
                .mapToLong(table -> table(table, from, to, stopped))
                .sum();
        new WorkspaceTable(to).setCopiedTo(null);
        to.sql().execute("UPDATE workspace SET pruned_stamp = 0");
        to.database().resetIds(to.sql());
        // A row may come before the one that it refers to.
        from.sql()
                .select("SELECT replaces, id FROM submissions WHERE replaces IS NOT NULL")
                .map((row, _) -> List.of(row.getString(1), row.getString(2)))
                .forEach(link -> to.sql().execute("UPDATE submissions SET replaces = ? WHERE id = ?", link.toArray()));
        return rows;
    }

    private static long table(String table, Transaction from, Transaction to, BooleanSupplier stopped) {
        return from.sql().select("SELECT * FROM " + table).scanResultSet((results, context) -> {
            try (context) {
                ResultSet row = results.get();
                ResultSetMetaData meta = row.getMetaData();
                var names = new ArrayList<String>();
                var flags = new HashSet<String>();
                for (int i = 1; i <= meta.getColumnCount(); i++) {
                    names.add(meta.getColumnName(i));
                    // SQLite hands a boolean over as a number.
                    if (meta.getColumnTypeName(i).toLowerCase(Locale.ROOT).startsWith("bool")) {
                        flags.add(names.getLast());
                    }
                }
                names.remove("replaces");
                return rows(
                        row,
                        names,
                        flags,
                        stopped,
                        to.sql()
                                .prepareBatch("INSERT INTO " + table + " (" + String.join(", ", names) + ") VALUES (?"
                                        + ", ?".repeat(names.size() - 1) + ")"));
            }
        });
    }

    private static long rows(
            ResultSet row, List<String> names, Set<String> flags, BooleanSupplier stopped, PreparedBatch batch)
            throws SQLException {
        try (batch) {
            long count = 0;
            for (long chars = 0; row.next(); count++) {
                if (stopped.getAsBoolean()) {
                    throw new CancellationException();
                }
                for (int i = 0; i < names.size(); i++) {
                    Object value = flags.contains(names.get(i))
                            ? Boolean.valueOf(row.getBoolean(names.get(i)))
                            : row.getObject(names.get(i));
                    chars += value instanceof String text
                            ? text.length()
                            : value instanceof byte[] bytes ? bytes.length : 0;
                    // A batch binds a column as it bound the first row's, which may have been null or a smaller kind of
                    // number.
                    batch.bind(i, (Argument) (position, statement, _) -> statement.setObject(
                            position, value instanceof String text ? Postgres.storable(text) : value));
                }
                if (batch.add().size() == BATCH_ROWS || chars > BATCH_CHARS) {
                    batch.execute();
                    chars = 0;
                }
            }
            batch.execute();
            return count;
        }
    }

    /** Every table, each after those that it refers to. */
    private static List<String> tables(Transaction tx) {
        var ordered = new LinkedHashSet<String>();
        tx
                .sql()
                .queryMetadata(
                        meta -> meta.getTables(null, meta.getConnection().getSchema(), "%", new String[] {"TABLE"}))
                .map(row -> row.getColumn("TABLE_NAME", String.class))
                .list()
                .stream()
                .filter(table -> !table.equals("flyway_schema_history"))
                .forEach(table -> addAfterParents(tx, table, ordered));
        return List.copyOf(ordered);
    }

    private static void addAfterParents(Transaction tx, String table, Set<String> ordered) {
        if (!ordered.contains(table)) {
            tx
                    .sql()
                    .queryMetadata(meta ->
                            meta.getImportedKeys(null, meta.getConnection().getSchema(), table))
                    .map(row -> row.getColumn("PKTABLE_NAME", String.class))
                    .set()
                    .stream()
                    .filter(parent -> !parent.equals(table))
                    .forEach(parent -> addAfterParents(tx, parent, ordered));
            ordered.add(table);
        }
    }
}
