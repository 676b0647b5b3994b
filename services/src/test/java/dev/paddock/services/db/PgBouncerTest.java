package dev.paddock.services.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.testing.TestPostgres;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Behind a real PgBouncer in transaction mode, which has three connections to the server. */
@EnabledIfEnvironmentVariable(named = PgBouncerTest.ADDRESS, matches = ".+")
class PgBouncerTest {
    static final String ADDRESS = "PADDOCK_TEST_PGBOUNCER";

    private static Store open(String address) {
        Postgres database = TestPostgres.database(address, InstantSource.system());
        return Store.open(database, database.clock(), new Secrets(Map.of()), "local@desk");
    }

    @Test
    void consolesShareItsConnectionsAndLeaveNothingOnThem() {
        String address = TestPostgres.freshDatabase(System.getenv(ADDRESS));
        try (Store first = open(address);
                Store second = open(address)) {
            List<String> isolation = IntStream.range(0, 200)
                    .boxed()
                    .gather(Gatherers.mapConcurrent(12, i -> {
                        Store store = i % 2 == 0 ? first : second;
                        store.update(tx -> new EventTable(tx).add("lee", "note", null, "number " + i));
                        store.read(tx -> new SubmissionSearch(tx).active());
                        return store.read(tx -> tx.sql()
                                .select("SHOW transaction_isolation")
                                .mapTo(String.class)
                                .one());
                    }))
                    .toList();

            assertThat(isolation).containsOnly("repeatable read");
            assertThat(first.<Integer>read(tx -> tx.sql()
                            .select("SELECT count(*) FROM events")
                            .mapTo(int.class)
                            .one()))
                    .isEqualTo(200);
        }
        // Three open transactions hold every one of its connections.
        Jdbi other = TestPostgres.jdbi(address + "?prepareThreshold=0");
        try (Handle a = other.open();
                Handle b = other.open();
                Handle c = other.open()) {
            for (Handle sql : List.of(a, b, c)) {
                assertThat(sql.begin()
                                .select(
                                        "SELECT current_setting('transaction_isolation') || ' ' || count(*) FROM pg_prepared_statements")
                                .mapTo(String.class)
                                .one())
                        .isEqualTo("read committed 0");
            }
            List.of(a, b, c).forEach(Handle::rollback);
        }
    }
}
