package dev.paddock.services.stages;

import dev.paddock.model.run.StageKind;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.source.Sources;
import java.util.function.Function;

/** The implementation of each kind of stage. */
public record Stages(Sources sources) implements Function<StageKind, Stage> {
    @Override
    public Stage apply(StageKind kind) {
        return switch (kind) {
            case CHECK -> new CheckStage(sources);
            case UPLOAD -> new UploadStage();
            case TEMPLATE -> new TemplateStage();
            case DEPLOY -> new DeployStage();
            case STRESS -> new StressStage();
            case RELEASE -> new ReleaseStage();
            case DELETE_WEIGHTS -> new DeleteWeightsStage();
        };
    }
}
