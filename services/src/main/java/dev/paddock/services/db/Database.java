package dev.paddock.services.db;

import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What differs between SQLite and PostgreSQL. All other SQL is the same for both. Its text names it for people. */
public abstract sealed class Database implements AutoCloseable permits Sqlite, Postgres {
    enum Access {
        /** One snapshot. */
        READ,
        WRITE,
        /** A write that takes no lock, and for which a connection is kept free. */
        URGENT_WRITE
    }

    /** The one time that every user of this database agrees on. Reading it never waits. */
    public abstract InstantSource clock();

    /** What is wrong with its own structure; empty if nothing. */
    public abstract Optional<String> damage();

    @Override
    public abstract void close();

    /** Creates or migrates the tables, where that is needed. */
    abstract void prepare();

    /** Commits all of {@code work} or none of it, whether or not the thread is interrupted. It may be run again after a deadlock. */
    abstract <T extends @Nullable Object> T transact(Access access, Function<Handle, T> work);

    /** Waits for the locks, in the order given, and holds them until the transaction ends. */
    abstract void lock(Handle sql, List<String> names, boolean shared);

    /** @return those of the locks that were free, and are now held */
    abstract List<String> tryLock(Handle sql, List<String> names);

    /** An expression for the next value of a table's {@code id}. */
    abstract String nextId(String table);

    /** That many of them, which must be inserted before more are asked for. */
    abstract List<Long> reserveIds(Handle sql, String table, int count);

    /** For after rows have been inserted with their ids. */
    abstract void resetIds(Handle sql);

    /** An expression for what a writer stamps its {@link ChangeTable changes} with. */
    abstract String stamp();

    abstract ChangeTable.Position position(Handle sql);
}
