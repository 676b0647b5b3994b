package dev.paddock.services.db;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Secrets;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PSQLException;

/** A team's database. Writers run side by side, and wait only for those that hold a lock which they ask for. */
public final class Postgres extends Database {
    private static final int CONNECTIONS = 8;
    private static final int ATTEMPTS = 5;
    private static final String DEADLOCK = "40P01";

    /** Several workspaces may share a database, each in a schema of its own. */
    private static final String LOCK_KEY = "hashtextextended(current_schema() || '/' || name, 0)";

    /** How long a transaction waits for a connection, and so rides out a restart. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The server drops a writer that freezes, well within the term of the leases that it holds up. */
    private static final String BEGIN_WRITE = """
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
        SET LOCAL idle_in_transaction_session_timeout = '10s';
        SET LOCAL lock_timeout = '20s';
        SELECT extract(epoch FROM clock_timestamp()) * 1000, (%s)""".formatted(Schema.CURRENT_VERSION);

    private final PostgresAddress address;
    private final PGSimpleDataSource source;
    private final HikariDataSource pool = new HikariDataSource();
    private final Jdbi jdbi = Columns.configure(Jdbi.create(pool));

    /** All connections but one, which is for urgent writes. Handed out in order of arrival. */
    private final Semaphore connections = new Semaphore(CONNECTIONS - 1, true);

    private final InstantSource ownClock;
    private volatile long skewMillis;

    /** Whether a pooler such as PgBouncer lends the server's connections out by the transaction. */
    private volatile boolean pooled;

    /** @param ownClock this computer's, which only fills in between the server's readings */
    public Postgres(PostgresAddress address, Secrets secrets, InstantSource ownClock) {
        this.address = address;
        this.ownClock = ownClock;
        source = address.source(secrets);
        source.setApplicationName("paddock");
        source.setTcpKeepAlive(true);
        source.setSocketTimeout(120);
        source.setDefaultRowFetchSize(1000);
        // A batch of rows then costs a slow link a few round trips, and not one for every few hundred.
        source.setReWriteBatchedInserts(true);
        pool.setDataSource(source);
        pool.setMaximumPoolSize(CONNECTIONS);
        pool.setMinimumIdle(1);
        pool.setConnectionTimeout(PATIENCE.toMillis());
        pool.setInitializationFailTimeout(-1);
        pool.setAutoCommit(false);

        jdbi.registerArgument(new AbstractArgumentFactory<String>(Types.VARCHAR) {
            @Override
            protected Argument build(String text, ConfigRegistry config) {
                return (position, statement, _) -> statement.setString(position, storable(text));
            }
        });
    }

    /** PostgreSQL's text cannot hold NUL, which a server's error or a model's reply can. */
    static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    @Override
    public InstantSource clock() {
        return () -> ownClock.instant().plusMillis(skewMillis);
    }

    @Override
    void prepare() {
        // Outside the pool, so that a wrong address or password is told at once.
        try (Handle sql = Jdbi.open(source)) {
            adaptToPooler(sql);
            if (!Schema.isCurrent(sql, "SELECT to_regclass('flyway_schema_history') IS NOT NULL", this)) {
                if (sql.select(
                                "SELECT count(*) > 0 AND to_regclass('flyway_schema_history') IS NULL FROM pg_tables WHERE schemaname = current_schema()")
                        .mapTo(boolean.class)
                        .one()) {
                    throw new BadInputException(
                            this
                                    + " holds another program's tables, and was left untouched. Give Paddock an empty database.");
                }
                Schema.migrate(source, "postgresql");
            }
            setClock(sql.select("SELECT extract(epoch FROM clock_timestamp()) * 1000")
                    .mapTo(long.class)
                    .one());
        } catch (JdbiException | FlywayException | SQLException e) {
            throw explain(e);
        }
    }

    @Override
    <T extends @Nullable Object> T transact(Access access, Function<Handle, T> work) {
        // An interrupt closes a virtual thread's socket, and would leave it unknown whether the commit took place.
        try {
            return CompletableFuture.<T>supplyAsync(() -> onConnection(access, work), Thread::startVirtualThread)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** The server looks after its own pages. */
    @Override
    public Optional<String> damage() {
        return Optional.empty();
    }

    @Override
    void lock(Handle sql, List<String> names, boolean shared) {
        sql.createQuery("SELECT count(pg_advisory_xact_lock" + (shared ? "_shared(" : "(") + LOCK_KEY
                        + ")) FROM unnest(?) AS name")
                .bindArray(0, String.class, names)
                .mapTo(long.class)
                .one();
    }

    @Override
    List<String> tryLock(Handle sql, List<String> names) {
        return sql.createQuery("SELECT name FROM unnest(?) AS name WHERE pg_try_advisory_xact_lock(" + LOCK_KEY + ")")
                .bindArray(0, String.class, names)
                .mapTo(String.class)
                .list();
    }

    @Override
    String nextId(String table) {
        return "nextval('" + table + "_id_seq')";
    }

    @Override
    List<Long> reserveIds(Handle sql, String table, int count) {
        return sql.select("SELECT " + nextId(table) + " FROM generate_series(1, ?) ORDER BY 1", count)
                .mapTo(long.class)
                .list();
    }

    @Override
    void resetIds(Handle sql) {
        sql.select(
                        "SELECT table_name FROM information_schema.columns WHERE table_schema = current_schema() AND is_identity = 'YES'")
                .mapTo(String.class)
                .list()
                .forEach(table -> sql.select(
                                "SELECT setval('" + table + "_id_seq', coalesce(max(id), 0) + 1, FALSE) FROM " + table)
                        .mapTo(long.class)
                        .one());
    }

    @Override
    String stamp() {
        return "txid_current()";
    }

    @Override
    ChangeTable.Position position(Handle sql) {
        // The oldest open transaction, the next one, and all open ones.
        String[] parts = sql.select("SELECT CAST(txid_current_snapshot() AS TEXT)")
                .mapTo(String.class)
                .one()
                .split(":", -1);
        return new ChangeTable.Position(
                Long.parseLong(parts[1]),
                Stream.of(parts[2].split(","))
                        .filter(id -> !id.isEmpty())
                        .map(Long::valueOf)
                        .toList());
    }

    @Override
    public void close() {
        pool.close();
    }

    @Override
    public String toString() {
        return address.toString();
    }

    private <T extends @Nullable Object> T onConnection(Access access, Function<Handle, T> work) {
        int permits = access == Access.URGENT_WRITE ? 0 : 1;
        try {
            if (permits > 0 && !connections.tryAcquire(2 * PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                throw explain(new SQLException("No connection came free"));
            }
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
        try {
            return attempt(access, work, ATTEMPTS);
        } finally {
            connections.release(permits);
        }
    }

    private <T extends @Nullable Object> T attempt(Access access, Function<Handle, T> work, int attemptsLeft) {
        // The pool rolls back what is not committed.
        try (Handle sql = jdbi.open()) {
            if (access != Access.READ) {
                beginWrite(sql.getConnection());
            } else if (pooled) {
                sql.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            }
            T result = work.apply(sql);
            sql.getConnection().commit();
            return result;
        } catch (JdbiException | SQLException e) {
            SQLException cause = StoreException.sqlCause(e);
            if (attemptsLeft > 1 && cause != null && DEADLOCK.equals(cause.getSQLState())) {
                return attempt(access, work, attemptsLeft - 1);
            }
            throw explain(e);
        }
    }

    /**
     * Behind a pooler, nothing may be left on a connection: no prepared statement and no isolation level. Both save round
     * trips, so a direct connection keeps them. A pooler gives itself away by making up the server's process id.
     */
    private void adaptToPooler(Handle sql) throws SQLException {
        pooled = sql.getConnection().unwrap(PGConnection.class).getBackendPID()
                != sql.select("SELECT pg_backend_pid()").mapTo(int.class).one();
        if (pooled) {
            source.setPrepareThreshold(0);
        } else {
            pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        }
    }

    private void beginWrite(Connection connection) throws SQLException {
        try (var begin = connection.prepareStatement(BEGIN_WRITE)) {
            for (boolean rows = begin.execute();
                    !rows || begin.getResultSet().getMetaData().getColumnCount() < 2; ) {
                rows = begin.getMoreResults();
            }
            ResultSet row = begin.getResultSet();
            row.next();
            setClock(row.getLong(1));
            // A teammate's newer release may migrate the tables while this one runs.
            Schema.requireKnown(row.getInt(2), this);
        }
    }

    private void setClock(long serverMillis) {
        skewMillis = serverMillis - ownClock.millis();
    }

    private StoreException explain(Exception failure) {
        SQLException cause = StoreException.sqlCause(failure);
        String state = cause == null ? "" : requireNonNullElse(cause.getSQLState(), "");
        // Only the server's own words mean something to its user.
        String words = cause instanceof PSQLException driver && driver.getServerErrorMessage() != null
                ? "the server says: "
                        + Sentences.of(driver.getServerErrorMessage().getMessage(), 300)
                : connectionFailure(failure, state);
        return switch (state) {
            case "53100" ->
                StoreException.outage(this, "its disk is full. Free some space on the server and try again.", failure);
            case "55P03", DEADLOCK ->
                StoreException.outage(this, "another process has kept it locked. Try again.", failure);
            case "28P01", "28000", "08004" ->
                StoreException.outage(
                        this, words + " Check the user, and " + Secrets.DATABASE_PASSWORD + " or ~/.pgpass.", failure);
            case "3D000", "3F000", "42501" ->
                StoreException.fault(this, words + " Create the database with this user as its owner.", failure);
            default ->
                state.isEmpty() || state.matches("08...|53...|57P..|25P03|25006")
                        ? StoreException.outage(
                                this,
                                "it does not answer: " + words
                                        + " Check the server and the network, then see whether the last change was saved.",
                                failure)
                        : StoreException.fault(this, words, failure);
        };
    }

    private static String connectionFailure(Exception failure, String state) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return "its host name is unknown.";
            } else if (cause instanceof ConnectException) {
                return "the connection was refused.";
            } else if (cause instanceof SocketTimeoutException) {
                return "it has stopped responding.";
            } else if (cause instanceof SSLException
                    || String.valueOf(cause.getMessage()).matches("(?s).*(SSL|certificate|hostname).*")) {
                return "no secure connection could be made. Check sslmode and the certificates.";
            }
        }
        return state.equals("08004")
                ? "the server asks for a password, or refuses this kind of connection."
                : "no connection could be made or kept.";
    }
}
