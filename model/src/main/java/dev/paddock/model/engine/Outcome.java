package dev.paddock.model.engine;

import dev.paddock.model.problem.Problem;
import java.time.Duration;

/** How one attempt at a stage ended. */
public sealed interface Outcome {
    Outcome DONE = new Done();

    record Done() implements Outcome {}

    sealed interface Unfinished extends Outcome {
        Problem problem();

        /** Whether it can end without another attempt being counted. */
        default boolean passes() {
            return this instanceof Blocked || this instanceof Waiting;
        }

        /** The same kind of outcome, told in other words. */
        default Unfinished with(Problem other) {
            return switch (this) {
                case Waiting waiting -> new Waiting(other, waiting.pause());
                case Retry _ -> new Retry(other);
                case Blocked _ -> new Blocked(other);
                case Failed _ -> new Failed(other);
            };
        }
    }

    /** Expected to pass by itself, such as a queue or a short outage: look again after the pause, and count no attempt. */
    record Waiting(Problem problem, Duration pause) implements Unfinished {
        public Waiting(Problem problem) {
            this(problem, Duration.ofSeconds(5));
        }
    }

    /** May pass by itself: try again after a pause, a limited number of times. */
    record Retry(Problem problem) implements Unfinished {}

    /** Needs a person: keep the run and its compute, and try again now and then. */
    record Blocked(Problem problem) implements Unfinished {}

    /** Another attempt would end the same way. */
    record Failed(Problem problem) implements Unfinished {}
}
