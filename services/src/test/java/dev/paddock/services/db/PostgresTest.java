package dev.paddock.services.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.services.history.EventTable;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
class PostgresTest extends ServicesTest {
    private Store open(String address, InstantSource ownClock) {
        Postgres database = TestPostgres.database(address, ownClock);
        return Store.open(database, database.clock(), fixture.store.secrets(), "local@desk");
    }

    @Test
    void aComputerWithAWrongClockGoesByTheServers() {
        try (Store store = open(fixture.postgres, InstantSource.offset(InstantSource.system(), Duration.ofDays(30)))) {
            assertThat(List.of(store.now(), store.write(Transaction::now)))
                    .allMatch(
                            time -> Duration.between(time, Instant.now()).abs().toDays() == 0);
        }
    }

    @Test
    void aRunningProcessStopsWritingOnceANewerReleaseHasMigrated() {
        TestPostgres.jdbi(fixture.postgres)
                .useHandle(sql -> sql.execute("UPDATE flyway_schema_history SET version = '99'"));
        assertThatThrownBy(fixture::submit).hasMessageContaining("newer Paddock");
    }

    @Test
    void anotherProgramsTablesAndAWrongAddressAreRefusedByCause() {
        String taken = TestPostgres.fresh();
        TestPostgres.jdbi(taken).useHandle(sql -> sql.execute("CREATE TABLE invoices (id INT)"));
        assertThatThrownBy(() -> open(taken, InstantSource.system())).hasMessageContaining("another program's tables");
        assertThatThrownBy(() -> open(taken.replaceFirst("/\\w+\\?", "/absent?"), InstantSource.system()))
                .hasMessageContaining("Create the database");
        assertThatThrownBy(() -> open("postgresql://lee@127.0.0.1:1/paddock", InstantSource.system()))
                .hasMessageContaining("does not answer");
    }

    @Test
    void anInterruptedThreadStillCommits() throws IOException {
        Thread.currentThread().interrupt();
        fixture.store.update(tx -> new EventTable(tx).add("lee", "note", null, "a\0b"));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(fixture.dump()).contains("note");
    }
}
