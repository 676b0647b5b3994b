package dev.paddock.services.targets.local.upload;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import java.nio.file.Path;
import java.util.Optional;

/** How the engine and the job talk: structured files in the job's folder, never text parsed from its output. */
public record JobFiles(Path folder) {
    record Order(WeightsPlan plan, String destination) {}

    private enum Verdict {
        RETRY,
        BLOCKED,
        FAILED
    }

    private record Failure(Verdict verdict, Problem problem) {}

    public void writeOrder(WeightsPlan plan, WeightsFolder destination) {
        Json.writeFile(
                folder.resolve("order.json"), new Order(plan, destination.root().toString()));
    }

    public Optional<Progress> progress() {
        return Json.readFile(folder.resolve("progress.json"), Progress.class);
    }

    /** Empty if the job reported none, as when it succeeded or was killed. */
    public Optional<Outcome.Unfinished> outcome() {
        return Json.readFile(folder.resolve("failure.json"), Failure.class).map(failure -> switch (failure.verdict()) {
            case RETRY -> new Outcome.Retry(failure.problem());
            case BLOCKED -> new Outcome.Blocked(failure.problem());
            case FAILED -> new Outcome.Failed(failure.problem());
        });
    }

    Order order() {
        return Json.readFile(folder.resolve("order.json"), Order.class).orElseThrow();
    }

    void writeProgress(Progress progress) {
        Json.writeFile(folder.resolve("progress.json"), progress);
    }

    void writeOutcome(Outcome.Unfinished unfinished, Secrets secrets) {
        Verdict verdict = switch (unfinished) {
            case Outcome.Retry _, Outcome.Waiting _ -> Verdict.RETRY;
            case Outcome.Blocked _ -> Verdict.BLOCKED;
            case Outcome.Failed _ -> Verdict.FAILED;
        };
        Json.writeFile(folder.resolve("failure.json"), new Failure(verdict, secrets.redact(unfinished.problem())));
    }
}
