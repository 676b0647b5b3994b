package dev.paddock.services.submission;

import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.engine.Pipeline;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.targets.Targets;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every kind of run that a submission can have.
 *
 * @param followUps in the order in which they are queued after a deployment
 */
public record SubmissionPipelines(Targets targets, Stage<Submission> stressCheck, List<FollowUp> followUps) {
    public List<Pipeline<?>> all() {
        return Stream.<Pipeline<?>>concat(
                        followUps.stream(),
                        Stream.of(Lifecycle.values())
                                .map(lifecycle -> new LifecyclePipeline(lifecycle, targets, stressCheck, followUps)))
                .toList();
    }
}
