package dev.paddock.services.targets.local;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.io.process.DetachedProcess;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.runtime.embedded.EmbeddedSupport;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.local.upload.JobFiles;
import dev.paddock.services.targets.local.upload.UploadJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Upload jobs as processes, so that a download goes on after the window has closed. */
final class LocalJobs extends LocalWorkloads implements Jobs {
    private final LocalWeights weights;
    private final Map<String, String> environment;

    LocalJobs(Path folder, LocalWeights weights, Map<String, String> environment) {
        super(folder);
        this.weights = weights;
        this.environment = environment;
    }

    @Override
    public State observe(String name) {
        DetachedProcess process = process(name);
        var files = new JobFiles(process.folder());
        return running(process)
                .<State>map(running -> running
                        ? new Running(files.progress().orElse(null))
                        : new Ended(files.outcome().map(Outcome.class::cast).orElse(Outcome.DONE)))
                .orElse(new Absent());
    }

    @Override
    public int gpus(Weights weights) {
        return 0;
    }

    @Override
    public void start(Weights record) {
        DetachedProcess process = process(record.jobName());
        process.start(() -> {
            new JobFiles(process.folder()).writeOrder(record.plan(), weights.folder(record.id()));
            // The quantizer's scratch file is as large as its output, so it belongs on the workspace's disk.
            var options = new ArrayList<>(List.of("-Djava.io.tmpdir=" + process.folder()));
            if (!record.plan().quantization().equals(Spec.UNQUANTIZED)) {
                options.addAll(EmbeddedSupport.JVM_OPTIONS);
            }
            return Launch.java(
                    options, UploadJob.class, List.of(process.folder().toString()), environment);
        });
    }
}
