package dev.paddock.services.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.run.SetbackException;
import dev.paddock.services.process.Launch;
import java.util.Map;
import java.util.Optional;

/** A server program that the user installs. */
record InstalledProgram(String program, String setting, Map<String, String> environment) {
    boolean installed() {
        return Launch.find(program, environment).isPresent();
    }

    Optional<Problem> absence() {
        return installed() ? Optional.empty() : Optional.of(missing());
    }

    String path() {
        return Launch.find(program, environment)
                .orElseThrow(() -> new SetbackException(new Outcome.Failed(missing())))
                .toString();
    }

    private Problem missing() {
        return new Problem(
                "This model needs " + program + ", which is not installed.",
                "Put it on the PATH, or set local." + setting + " in settings.yaml, then restart Paddock and retry.");
    }
}
