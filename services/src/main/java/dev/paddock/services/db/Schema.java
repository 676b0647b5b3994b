package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.Resources;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;

/** Brings a database to this release's version. */
final class Schema {
    static final String CURRENT_VERSION =
            "SELECT coalesce(max(CAST(version AS INTEGER)), 0) FROM flyway_schema_history WHERE success";

    /** Migrations for both databases. Those that differ lie beside it, in a folder for each. */
    private static final String FOLDER = "dev/paddock/services/db/migration";

    private static final Pattern MIGRATION = Pattern.compile(FOLDER + "[^/]*/V(\\d+)__");

    /** The highest migration. Comparing with it spares every ordinary start the cost of loading Flyway. */
    static final int VERSION = highestMigration();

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

    static void migrate(DataSource source, String vendor) {
        Flyway.configure()
                .dataSource(source)
                .locations("classpath:" + FOLDER, "classpath:" + FOLDER + "-" + vendor)
                .load()
                .migrate();
    }

    private static int highestMigration() {
        return Resources.paths(Schema.class).stream()
                .map(MIGRATION::matcher)
                .filter(Matcher::find)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .max()
                .orElseThrow();
    }
}
