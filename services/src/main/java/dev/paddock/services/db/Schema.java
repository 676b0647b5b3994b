package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;

/** Brings a database to this release's version. */
final class Schema {
    /** The highest migration. Comparing with it spares every ordinary start the cost of loading Flyway. */
    static final int VERSION = 6;

    static final String CURRENT_VERSION =
            "SELECT coalesce(max(CAST(version AS INTEGER)), 0) FROM flyway_schema_history WHERE success";

    /** Every table, each after those that it refers to. */
    static final List<String> TABLES = List.of("""
        workspace preferences targets read_only_targets policies evaluators conversations tokens engines alerts
        workspace_history weights submissions history idempotency_keys gpu_claims runs stages log_chunks log_cursors
        stress_rounds stress_samples evaluations safety_samples pages battle_imports battles battle_counts open_bouts
        rating_pools ratings rating_history""".split("\\s+"));

    private Schema() {}

    /** @param isVersioned a query for whether Flyway's table exists */
    static boolean isCurrent(Handle sql, String isVersioned, Database database) {
        int version = sql.select(isVersioned).mapTo(boolean.class).one()
                ? sql.select(CURRENT_VERSION).mapTo(int.class).one()
                : 0;
        requireKnown(version, database);
        return version == VERSION;
    }

    static void requireKnown(int version, Database database) {
        if (version > VERSION) {
            throw new BadInputException(database + " was written by a newer Paddock (format " + version
                    + "; this one reads up to " + VERSION + ") and was left untouched. Update Paddock.");
        }
    }

    static void migrate(DataSource source) {
        Flyway.configure()
                .dataSource(source)
                .locations("classpath:dev/paddock/services/db/migration")
                .load()
                .migrate();
    }
}
