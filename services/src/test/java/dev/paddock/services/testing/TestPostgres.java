package dev.paddock.services.testing;

import dev.paddock.services.db.Postgres;
import dev.paddock.services.db.PostgresAddress;
import dev.paddock.services.io.Secrets;
import java.net.URI;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;

/** The real server that {@code .ci/store/team} starts, on which each test gets a schema of its own. */
public final class TestPostgres {
    public static final String ADDRESS = "PADDOCK_TEST_POSTGRES";

    private TestPostgres() {}

    public static boolean available() {
        return System.getenv(ADDRESS) != null;
    }

    /** The address of a new, empty schema. */
    public static String fresh() {
        String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
        jdbi(System.getenv(ADDRESS)).useHandle(sql -> sql.execute("CREATE SCHEMA " + schema));
        return System.getenv(ADDRESS) + "?currentSchema=" + schema;
    }

    /** The address of a new, empty database, on the server or behind the pooler at that address. */
    public static String freshDatabase(String address) {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        jdbi(System.getenv(ADDRESS)).useHandle(sql -> sql.execute("CREATE DATABASE " + name));
        return address.replaceFirst("\\w+$", name);
    }

    public static Jdbi jdbi(String address) {
        URI uri = URI.create(address);
        return Jdbi.create("jdbc:" + address.replace(uri.getUserInfo() + "@", ""), uri.getUserInfo(), "");
    }

    public static Postgres database(String address, InstantSource ownClock) {
        return new Postgres(PostgresAddress.parse(address), new Secrets(Map.of()), ownClock);
    }
}
