package dev.paddock.model.endpoint.rollout;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to put a new version behind an endpoint.
 *
 * @param number counted for each endpoint
 * @param endedAt null while it is open
 */
public record Rollout(
        int number,
        SubmissionId submission,
        State state,
        String startedBy,
        Instant startedAt,
        @Nullable Instant endedAt,
        RolloutPlan plan,
        Step step,
        Evidence evidence) {
    public static final Topic TOPIC = new Topic("rollouts");

    /** The store and scripts depend on these names. */
    public enum State {
        RUNNING,
        /** Its step has had its time, and something is missing. It goes on gathering. */
        UNDECIDED,
        PROMOTED,
        ROLLED_BACK;

        public boolean open() {
            return this == RUNNING || this == UNDECIDED;
        }

        public String words() {
            return Units.word(this).replace('_', ' ');
        }
    }

    public static Rollout begin(int number, SubmissionId submission, RolloutPlan plan, String actor, Instant now) {
        return new Rollout(
                number,
                submission,
                State.RUNNING,
                actor,
                now,
                null,
                plan,
                Step.begin(0, now),
                new Evidence("It has only just begun.", List.of()));
    }

    public int percent() {
        return plan.steps().get(step.index());
    }

    /** Such as "step 1 of 2, at 10%". */
    public String describeStep() {
        return "step " + (step.index() + 1) + " of " + plan.steps().size() + ", at " + percent() + "%";
    }

    public String describe() {
        return "The rollout of " + submission
                + (state.open() ? " is " + state.words() + " in " + describeStep() : " was " + state.words())
                + (state.open() ? ". " : ". Its evidence then: ") + evidence.summary();
    }

    public Rollout with(State next, Step reached, Evidence found) {
        return new Rollout(number, submission, next, startedBy, startedAt, endedAt, plan, reached, found);
    }

    public Rollout ended(State outcome, Instant now) {
        return new Rollout(number, submission, outcome, startedBy, startedAt, now, plan, step, evidence);
    }
}
