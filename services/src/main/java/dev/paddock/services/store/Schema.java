package dev.paddock.services.store;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.files.SafeFiles;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;

/** Brings a database to this release's version. */
final class Schema {
    /** The highest migration. Comparing with it spares every ordinary start the cost of loading Flyway. */
    static final int VERSION = 4;

    private Schema() {}

    static boolean isCurrent(Handle handle, Path file) {
        boolean versioned =
                handle.createQuery("SELECT count(*) FROM sqlite_master WHERE name = 'flyway_schema_history'")
                                .mapTo(int.class)
                                .one()
                        > 0;
        int version = versioned
                ? handle.createQuery(
                                "SELECT coalesce(max(CAST(version AS INTEGER)), 0) FROM flyway_schema_history WHERE success")
                        .mapTo(int.class)
                        .one()
                : 0;
        if (version > VERSION) {
            throw new BadInputException(file + " was written by a newer Paddock (format " + version
                    + "; this one reads up to " + VERSION + ") and was left untouched. Update Paddock.");
        }
        return version == VERSION;
    }

    static void migrate(DataSource database, Path file) {
        SafeFiles.locked(file.resolveSibling(".migration.lock"), () -> {
            try (var connection = database.getConnection();
                    var statement = connection.createStatement()) {
                // Lets readers go on while another process writes. The mode is kept in the file.
                statement.execute("PRAGMA journal_mode = WAL");
            } catch (SQLException e) {
                throw new StoreException(file, e);
            }
            Flyway.configure()
                    .dataSource(database)
                    .locations("classpath:dev/paddock/services/store/migration")
                    .load()
                    .migrate();
        });
    }
}
