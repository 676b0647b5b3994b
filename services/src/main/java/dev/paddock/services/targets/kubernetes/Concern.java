package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.Check;

/**
 * Something that stands in a pod's way.
 *
 * @param certain false if the pod may start all the same
 */
record Concern(Problem problem, boolean certain) {
    Concern(String cause, String nextStep, boolean certain) {
        this(new Problem(cause, nextStep), certain);
    }

    Check asCheck(String name) {
        return new Check(
                name, certain ? Check.Severity.FAILED : Check.Severity.WARNING, problem.cause(), problem.nextStep());
    }
}
