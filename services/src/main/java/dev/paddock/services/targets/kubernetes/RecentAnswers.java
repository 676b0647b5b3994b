package dev.paddock.services.targets.kubernetes;

import dev.paddock.services.io.Pause;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** What a cluster has lately said about itself, such as its nodes and the user's rights, so that a burst of deployments asks once. */
final class RecentAnswers {
    private static final Duration KEPT = Duration.ofSeconds(30);

    private record Answer(Instant at, Object value) {}

    private final InstantSource clock;
    private final Map<Object, Answer> answers = new ConcurrentHashMap<>();
    private final Map<Object, Lock> asking = new ConcurrentHashMap<>();

    RecentAnswers(InstantSource clock) {
        this.clock = clock;
    }

    /** Those that come while it is being asked wait for that answer. A failure is not kept. */
    @SuppressWarnings("unchecked") // A question always has the same type of answer.
    <T> T get(Object question, Supplier<T> ask) {
        Lock lock = asking.computeIfAbsent(question, _ -> new ReentrantLock());
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
        try {
            Answer answer = answers.get(question);
            if (answer == null
                    || Duration.between(answer.at(), clock.instant()).abs().compareTo(KEPT) >= 0) {
                answer = new Answer(clock.instant(), ask.get());
                answers.put(question, answer);
            }
            return (T) answer.value();
        } finally {
            lock.unlock();
        }
    }

    /** For before anything is refused, or reported, on their word. */
    void forget() {
        answers.clear();
    }
}
