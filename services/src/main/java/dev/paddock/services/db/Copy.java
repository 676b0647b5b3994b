package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.Submission;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Copies every row from one store to another, whichever databases they are in. */
public final class Copy {
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_CHARS = 4_000_000;
    private static final Set<String> FILLED_BY_OPENING = Set.of("workspace", "preferences", "engines", "rating_pools");

    private Copy() {}

    /**
     * @param stopped asked after each row; true abandons the copy
     * @return how many rows there were
     * @throws BadInputException unless {@code to} is empty
     */
    public static long all(Transaction from, Transaction to, BooleanSupplier stopped) {
        for (String table : Schema.TABLES) {
            if (FILLED_BY_OPENING.contains(table)) {
                to.sql.execute("DELETE FROM " + table);
            } else if (to.sql
                    .select("SELECT EXISTS (SELECT 1 FROM " + table + ")")
                    .mapTo(boolean.class)
                    .one()) {
                throw new BadInputException(
                        "That database already holds a workspace, so nothing was copied. Name an empty one.");
            }
        }
        // No engine works on the copy yet.
        long rows = Schema.TABLES.stream()
                .filter(table -> !table.equals("engines"))
                .mapToLong(table -> table(table, from, to, stopped))
                .sum();
        to.workspace().setCopiedTo(null);
        // A row may come before the one that it refers to.
        from.sql
                .select("SELECT replaces, id FROM submissions WHERE replaces IS NOT NULL")
                .map((row, _) -> List.of(row.getString(1), row.getString(2)))
                .forEach(link -> to.sql.execute("UPDATE submissions SET replaces = ? WHERE id = ?", link.toArray()));
        return rows;
    }

    /** Gives what was on the one computer of a private store to the computer that {@code to} is opened on. */
    public static void adoptLocalTarget(Transaction to) {
        Stream.of("submissions", "weights", "gpu_claims", "policies", "workspace_history")
                .forEach(table -> to.sql.execute(
                        "UPDATE " + table + " SET target = ? WHERE target = ?",
                        to.localTarget,
                        Submission.LOCAL_TARGET));
        to.sql.execute("UPDATE read_only_targets SET name = ? WHERE name = ?", to.localTarget, Submission.LOCAL_TARGET);
        to.tokens().all().stream()
                .filter(token -> Submission.LOCAL_TARGET.equals(token.target()))
                .forEach(token -> to.tokens().replace(token.on(to.localTarget)));
        if (to.targets().defaultName().equals(Optional.of(Submission.LOCAL_TARGET))) {
            to.targets().setDefault(to.localTarget);
        }
    }

    private static long table(String table, Transaction from, Transaction to, BooleanSupplier stopped) {
        return from.sql.select("SELECT * FROM " + table).scanResultSet((results, context) -> {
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
                        to.sql.prepareBatch("INSERT INTO " + table + " (" + String.join(", ", names) + ") VALUES (?"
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
                    chars += value instanceof String text ? text.length() : 0;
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
}
