package dev.paddock.services.db;

import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What differs between SQLite and PostgreSQL. All other SQL is the same for both. Its text names it for people. */
public sealed interface Database extends AutoCloseable permits Sqlite, Postgres {
    /** The one time that every user of this database agrees on. Reading it never waits. */
    InstantSource clock();

    /** Creates or migrates the tables, where that is needed. */
    void prepare();

    /**
     * Commits all of {@code work} or none of it, whether or not the thread is interrupted.
     *
     * @param write whether it must be the only writer, among all processes; otherwise it reads one snapshot
     */
    <T extends @Nullable Object> T transact(boolean write, Function<Handle, T> work);

    /** What is wrong with its own structure; empty if nothing. */
    Optional<String> damage();

    @Override
    void close();
}
