package dev.paddock.services.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.BatchSizes;
import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.ServerReading;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.text.Units;
import dev.paddock.services.inference.Responder;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Takes a profile through its batch sizes. */
public final class Profiler {
    /** Full waves of requests that are timed at each batch size, after the one that fills the server. */
    private static final int WAVES = 4;

    /** Health checks, and counters that lag, are not other traffic. */
    private static final double SLACK = 1.1;

    private final Responder model;
    private final StressPlan check;
    private final int candidates;
    private final InstantSource clock;

    /**
     * @param check gives the time-out, and the fewest requests for a batch size
     * @param candidates how many of the server's own requests one reply makes
     */
    public Profiler(Responder model, StressPlan check, int candidates, InstantSource clock) {
        this.model = model;
        this.check = check;
        this.candidates = candidates;
        this.clock = clock;
    }

    /**
     * Measures what {@code begun} still lacks.
     *
     * @param measured gets the profile after each batch size, with a line on that size
     * @throws StageException if requests fail at the smallest batch size
     */
    public Profile finish(Profile begun, Consumer<Progress> progress, BiConsumer<Profile, String> measured) {
        Profile profile = begun;
        for (Optional<Integer> next = BatchSizes.next(profile); next.isPresent(); next = BatchSizes.next(profile)) {
            profile = measure(profile, next.get(), progress, measured);
        }
        return profile;
    }

    private Profile measure(
            Profile before, int size, Consumer<Progress> progress, BiConsumer<Profile, String> measured) {
        Integer chosen = before.plan().requests();
        int filling = chosen == null ? size : 0;
        int requests = chosen == null
                ? filling + Math.ceilDiv(Math.max(check.requests(), WAVES * size), size) * size
                : Math.max(chosen, size);
        var done = new AtomicInteger();
        var failed = new AtomicBoolean();
        IntConsumer report =
                count -> progress.accept(new Progress(count, requests, Progress.Unit.ITEMS, "batch " + size));
        report.accept(0);
        // One failure spoils the point, so an overloaded server need not be kept so.
        StressRound round = new StressRunner(model, check.load().batch(size, requests))
                .run(1, clock, StressRunner.Listener.stopWhen(failed::get).and(batch -> {
                    failed.compareAndSet(false, !batch.stream().allMatch(Sample::ok));
                    report.accept(done.addAndGet(batch.size()));
                }));
        Profile profile = before;
        String news;
        if (round.failed() > 0) {
            Sample first = round.samples().stream()
                    .filter(sample -> !sample.ok())
                    .findFirst()
                    .orElseThrow();
            news = "Batch size " + size + " gives no figures, because requests failed. " + first.describe();
            if (before.points().isEmpty()) {
                throw StageException.retry(
                        news, "Check that the server answers, or allow it a longer time-out. Then profile again.");
            }
            profile = profile.refusing(size).warning(news);
        } else {
            ProfilePoint point = ProfilePoint.of(round, filling);
            news = "Batch size " + size + ": " + Units.rate(point.throughput(), "requests") + ", mean "
                    + Units.seconds(point.mean()) + ", p90 " + Units.seconds(point.p90());
            profile = profile.with(point);
            for (String warning : LoadFigures.of(round).warnings()) {
                profile = profile.warning("At batch size " + size + ": " + warning);
            }
            // Requests that were abandoned at an earlier size may still have been in the server.
            if (before.refused().isEmpty() && sawOthers(requireNonNull(round.conditions()), size, requests)) {
                profile = profile.warning(
                        "The server was taking other traffic, so it carries more than these figures show.");
            }
        }
        measured.accept(profile, news);
        return profile;
    }

    private boolean sawOthers(Conditions conditions, int size, int requests) {
        List<ServerReading> readings = conditions.server();
        if (readings.isEmpty()) {
            return false;
        }
        boolean busyAround =
                readings.getFirst().inHand() > 0 && readings.getLast().inHand() > 0;
        boolean crowded = readings.stream()
                        .filter(reading -> reading.inHand() > (double) size * candidates)
                        .count()
                > Math.max(1, readings.size() / 10);
        return busyAround
                || crowded
                || conditions
                        .rise(ServerReading::finished)
                        .filter(count -> count > SLACK * requests * candidates + 2)
                        .isPresent();
    }
}
