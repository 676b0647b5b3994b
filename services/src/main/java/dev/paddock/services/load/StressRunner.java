package dev.paddock.services.load;

import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.inference.Responder;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Runs one round against one server. */
public final class StressRunner {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int MAX_BATCH = 2000;

    /** A dead server would otherwise be asked as fast as it refuses, for the whole duration. */
    private static final int HOPELESS = 1000;

    /** Follows a round, on the thread that runs it. If it throws, the requests in flight are abandoned. */
    public interface Listener {
        void arrived(List<Sample> batch);

        /** Before the first request: how the user's prompts and URL were understood. */
        default void beginning(List<String> notes) {}

        /** Asked many times a second. True abandons the requests in flight, and ends the round with what it has. */
        default boolean wantsStop() {
            return false;
        }

        /** Tells this one, and then {@code next}. Either can stop the round. */
        default Listener and(Listener next) {
            Listener first = this;
            return new Listener() {
                @Override
                public void arrived(List<Sample> batch) {
                    first.arrived(batch);
                    next.arrived(batch);
                }

                @Override
                public void beginning(List<String> notes) {
                    first.beginning(notes);
                    next.beginning(notes);
                }

                @Override
                public boolean wantsStop() {
                    return first.wantsStop() || next.wantsStop();
                }
            };
        }

        static Listener onNotes(Consumer<String> reader) {
            return new Listener() {
                @Override
                public void arrived(List<Sample> batch) {}

                @Override
                public void beginning(List<String> notes) {
                    notes.forEach(reader);
                }
            };
        }

        static Listener stopWhen(BooleanSupplier condition) {
            return new Listener() {
                @Override
                public void arrived(List<Sample> batch) {}

                @Override
                public boolean wantsStop() {
                    return condition.getAsBoolean();
                }
            };
        }
    }

    private final Responder model;
    private final LoadPlan plan;
    private final Prompts prompts;

    /** @throws BadInputException if the plan does not suit the server, or its prompts cannot be read */
    public StressRunner(Responder model, LoadPlan plan) {
        this.model = model;
        // A file that cannot be read is refused before the server is asked anything.
        this.prompts = Prompts.of(plan, model);
        this.plan = model.prepare(plan);
    }

    /** For a listener that stores the samples as they arrive. They are returned in the order of sending. */
    public StressRound run(int number, InstantSource clock, Listener listener) {
        return run(number, clock, listener, failure -> {
            throw failure;
        });
    }

    /** For a round that is stored nowhere: if it breaks down, it ends with what has finished, and says why. */
    public StressRound runAlone(InstantSource clock, Listener listener) {
        return run(1, clock, listener, failure -> {
            if (failure instanceof CancellationException) {
                throw failure;
            }
            LoggerFactory.getLogger(StressRunner.class).error("A round broke down", failure);
            return failure.getCause() instanceof OutOfMemoryError
                    ? "It ended early, because Java ran out of memory. Lower the concurrency or the number of requests."
                    : "It ended early on an unexpected error: " + failure + ".";
        });
    }

    private StressRound run(
            int number, InstantSource clock, Listener listener, Function<RuntimeException, String> onBreakdown) {
        listener.beginning(Stream.concat(prompts.notes().stream(), model.findings().stream())
                .toList());
        ClientWarmUp.before(plan, prompts);
        var samples = new ArrayList<Sample>();
        try (var watch = new LoadWatch(model);
                var senders = new Senders(model, plan, prompts, clock.instant())) {
            senders.start();
            int failedInARow = 0;
            String cancelled = null;
            for (boolean last = false; !last; ) {
                try {
                    last = senders.await(POLL);
                } catch (RuntimeException e) {
                    senders.abandon();
                    cancelled = onBreakdown.apply(e);
                    last = true;
                }
                if (!last && listener.wantsStop()) {
                    senders.abandon();
                    cancelled = "It was stopped early, and the requests then in flight are not counted.";
                    last = true;
                }
                List<Sample> batch;
                do {
                    batch = senders.take(MAX_BATCH);
                    samples.addAll(batch);
                    for (Sample sample : batch) {
                        failedInARow = sample.ok() ? 0 : failedInARow + 1;
                    }
                    if (!batch.isEmpty()) {
                        listener.arrived(batch);
                    }
                } while (batch.size() == MAX_BATCH && (last || !listener.wantsStop()));
                if (failedInARow >= HOPELESS && plan.requests() == null) {
                    senders.stop("It stopped after " + Units.count(HOPELESS, "failure") + " in a row.");
                }
            }
            watch.read();
            Conditions conditions = watch.conditions(plan, cancelled != null ? cancelled : senders.stopped());
            samples.sort(Comparator.comparingInt(Sample::request));
            return new StressRound(
                    number,
                    conditions.stopped() == null ? samples.size() : plan.planned(),
                    plan.concurrency(),
                    samples,
                    null,
                    conditions);
        }
    }
}
