package dev.paddock.services.runtime;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A server program that the user installs. */
record InstalledProgram(String program, String setting, Map<String, String> environment) {
    RuntimeOffer offer(String name, ModelDescription.Format format) {
        return new RuntimeOffer(
                name,
                format,
                List.of(Spec.UNQUANTIZED),
                installed() ? null : "put " + name + " on the PATH, or name it in settings.yaml");
    }

    private boolean installed() {
        return Launch.find(program, environment).isPresent();
    }

    Optional<Problem> absence() {
        return installed() ? Optional.empty() : Optional.of(missing());
    }

    List<String> command(List<String> arguments) {
        return Stream.concat(Stream.of(path()), arguments.stream()).toList();
    }

    private String path() {
        return Launch.find(program, environment)
                .orElseThrow(() -> new StageException(new Outcome.Failed(missing())))
                .toString();
    }

    private Problem missing() {
        return new Problem(
                "This model needs " + program + ", which is not installed.",
                "Put it on the PATH, or set local." + setting + " in settings.yaml, then restart Paddock and retry.");
    }
}
