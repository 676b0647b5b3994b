package dev.paddock.model.submission;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Optional;

/** What a user can do to a submission. The window's buttons and the commands obey the same verdicts. */
public enum Action {
    RETRY("Retry"),
    CANCEL("Cancel"),
    DEACTIVATE("Deactivate"),
    REACTIVATE("Reactivate"),
    PROTECT("Protect"),
    UNPROTECT("Unprotect"),
    TEARDOWN("Tear down");

    public sealed interface Verdict {}

    public record Allowed() implements Verdict {}

    /** Already so, or already under way. Repeating an action is no error. */
    public record Needless(String why) implements Verdict {}

    public record Refused(Problem problem) implements Verdict {}

    private final String title;

    Action(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Whether it stops work or a server. Of these, only teardown cannot be undone. */
    public boolean stops() {
        return this == CANCEL || this == DEACTIVATE || this == TEARDOWN;
    }

    public boolean allowedOn(SubmissionState state) {
        return on(state) instanceof Allowed;
    }

    public Verdict on(SubmissionState state) {
        Submission submission = state.submission();
        if (submission.imported()) {
            return new Refused(submission.onlyARecord());
        }
        if (state.readOnly()) {
            return new Refused(submission.targetId().readOnly());
        }
        if (submission.unreadable() != null && (this == RETRY || this == REACTIVATE)) {
            return new Refused(submission.unreadable());
        }
        if (this == RETRY && state.stalledRun().isPresent()) {
            return new Allowed();
        }
        if (this == CANCEL && !state.followUps().isEmpty()) {
            // This stops only the measuring, so protection does not forbid it.
            return new Allowed();
        }
        if (this == RETRY && state.leaving()) {
            return needless(state, "has a run under way");
        }
        if (submission.status() == Status.TORNDOWN || state.hasOpen(Lifecycle.TEARDOWN.kind())) {
            String is = submission.status() == Status.TORNDOWN ? "is torn down" : "is being torn down";
            return this == TEARDOWN || this == UNPROTECT
                    ? needless(state, is)
                    : refused(state, is, "Resubmit it to deploy it again.");
        }
        if (submission.isProtected() && stops()) {
            return refused(state, "is protected", "Unprotect it first.");
        }
        Optional<Problem> needed = state.neededByCallers(List.of()).filter(_ -> this == TEARDOWN || this == DEACTIVATE);
        if (needed.isPresent()) {
            return new Refused(needed.get());
        }
        return switch (this) {
            case RETRY -> retry(state);
            case CANCEL ->
                submission.status() == Status.PENDING && !state.hasOpen(Lifecycle.DEACTIVATE.kind())
                        ? new Allowed()
                        : needless(state, "has no deployment under way");
            case DEACTIVATE -> deactivate(state);
            case REACTIVATE -> reactivate(state);
            case PROTECT -> protect(state);
            case UNPROTECT -> submission.isProtected() ? new Allowed() : needless(state, "is not protected");
            case TEARDOWN -> new Allowed();
        };
    }

    private static Verdict retry(SubmissionState state) {
        return switch (state.submission().status()) {
            case FAILED -> new Allowed();
            case PENDING -> needless(state, "is already under way");
            case DEPLOYED ->
                state.submission().notAnswering()
                        ? refused(state, "has no failed stage", "Reactivate it to restart its server.")
                        : needless(state, "is already deployed");
            case INACTIVE, TORNDOWN -> refused(state, "has no failed stage", "Reactivate it instead.");
        };
    }

    private static Verdict deactivate(SubmissionState state) {
        if (state.hasOpen(Lifecycle.DEACTIVATE.kind())) {
            return needless(state, "is being deactivated");
        }
        return switch (state.submission().status()) {
            case PENDING, DEPLOYED -> new Allowed();
            case FAILED, INACTIVE, TORNDOWN ->
                needless(state, "is " + Units.word(state.submission().status()) + " and holds no compute");
        };
    }

    private static Verdict reactivate(SubmissionState state) {
        Submission submission = state.submission();
        if (submission.status() == Status.INACTIVE
                || submission.notAnswering()
                || state.hasOpen(Lifecycle.DEACTIVATE.kind())) {
            return new Allowed();
        }
        return submission.status() == Status.FAILED
                ? refused(state, "has failed", "Retry it instead.")
                : needless(state, "is already " + Units.word(submission.status()));
    }

    private static Verdict protect(SubmissionState state) {
        if (state.hasOpen(Lifecycle.DEACTIVATE.kind())) {
            return refused(state, "is being deactivated", "Reactivate it first, or protect it once it is inactive.");
        }
        return state.submission().isProtected() ? needless(state, "is already protected") : new Allowed();
    }

    private static Verdict needless(SubmissionState state, String why) {
        return new Needless(state.id() + " " + why + ".");
    }

    private static Verdict refused(SubmissionState state, String why, String nextStep) {
        return new Refused(new Problem(state.id() + " " + why + ".", nextStep));
    }
}
