package dev.paddock.services.rating;

import dev.paddock.model.rating.EloScale;
import dev.paddock.model.rating.Pairing;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.Tally;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Pause;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Ratings that are up to date: a pool is fitted again when it is asked for and its battles have changed. */
public final class Ratings {
    private record Evidence(
            long changes, Tally tally, @Nullable Pin pin, List<Rating> previous, Set<String> submissions) {}

    private final Store store;

    /** One fit at a time, since a second would only repeat it. Waiting for it can be interrupted. */
    private final Lock fitting = new ReentrantLock();

    public Ratings(Store store) {
        this.store = store;
    }

    /** Costs one small read unless there is something to do. The fit itself holds up no writer. */
    public void refresh(Pool pool) {
        try {
            fitting.lockInterruptibly();
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
        try {
            Evidence evidence = store.<@Nullable Evidence>read(tx -> {
                RatingTable.Version version = new RatingTable(tx).version(pool);
                return version.stale()
                        ? new Evidence(
                                version.changes(),
                                new BattleTable(tx).tally(pool),
                                new RatingTable(tx).pin().orElse(null),
                                new RatingTable(tx).all(pool),
                                new RatingTable(tx)
                                        .submissions(pool).stream()
                                                .map(SubmissionId::toString)
                                                .collect(Collectors.toSet()))
                        : null;
            });
            if (evidence != null) {
                List<Rating> ratings =
                        EloScale.rate(evidence.tally(), evidence.pin(), evidence.previous(), evidence.submissions());
                store.update(tx -> new RatingTable(tx).save(pool, evidence.changes(), ratings));
            }
        } finally {
            fitting.unlock();
        }
    }

    /** Draws among {@code models} by what the pool knows of them. */
    public Pairing pairing(Pool pool, List<SubmissionId> models) {
        refresh(pool);
        return new Pairing(store.read(tx -> new RatingTable(tx).of(pool, models)), new SplittableRandom());
    }
}
