package dev.paddock.services.targets.local.upload;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.runtime.embedded.EmbeddedSupport;
import dev.paddock.services.runtime.embedded.Q4Quantizer;
import dev.paddock.services.source.Hub;
import dev.paddock.services.source.ModelSource;
import dev.paddock.services.source.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The job's process: {@code JOB_FOLDER}. It can be killed at any point and run again. */
public final class UploadJob {
    private UploadJob() {}

    public static void main(String[] args) {
        var files = new JobFiles(Path.of(args[0]));
        var secrets = new Secrets(System.getenv());
        try {
            prepareThroughPauses(files);
            System.exit(0);
        } catch (IOException | RuntimeException e) {
            files.writeOutcome(outcomeOf(e), secrets);
            System.exit(1);
        }
    }

    private static void prepareThroughPauses(JobFiles files) throws IOException {
        while (true) {
            try {
                prepare(files);
                return;
            } catch (StageException e) {
                if (!(e.outcome() instanceof Outcome.Waiting waiting)) {
                    throw e;
                }
                IO.println(waiting.problem().cause());
                Pause.of(waiting.pause());
            }
        }
    }

    private static void prepare(JobFiles files) throws IOException {
        JobFiles.Order order = files.order();
        WeightsPlan plan = order.plan();
        var weights = new WeightsFolder(Path.of(order.destination()));
        if (weights.complete()) {
            // Another job finished them since this one was ordered, and a server may be using them.
            return;
        }
        weights.markUnfinished();
        ModelSource source = new Sources(new Hub(System.getenv())).open(plan.source(), plan.revision());
        boolean quantize = plan.quantization().equals(EmbeddedSupport.Q4);
        new Download(source, plan, files::writeProgress, IO::println)
                .into(quantize ? weights.originals() : weights.files());
        IO.println("Verified " + Units.count(plan.files().size(), "file"));
        if (quantize) {
            IO.println("Quantizing to " + plan.quantization());
            SafeFiles.deleteTree(weights.files());
            Q4Quantizer.quantize(weights.originals(), weights.files());
            SafeFiles.deleteTree(weights.originals());
        }
        weights.markComplete();
        IO.println("The weights are complete: " + Units.bytes(weights.bytesOnDisk()));
    }

    private static Outcome.Unfinished outcomeOf(Exception failure) {
        return switch (failure) {
            case StageException e -> e.outcome();
            case UncheckedIOException e -> outcomeOf(requireNonNull(e.getCause()));
            case IOException e ->
                new Outcome.Retry(new Problem(
                        "Could not write the weights: " + SafeFiles.reason(e) + ".",
                        "Check the free space in the workspace and retry."));
            default ->
                new Outcome.Failed(new Problem(
                        "The weights could not be prepared: " + failure + ".",
                        "If they were being quantized, resubmit with quantization none."));
        };
    }
}
