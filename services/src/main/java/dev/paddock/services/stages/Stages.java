package dev.paddock.services.stages;

import dev.paddock.model.run.StageKind;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.judging.BattleStage;
import dev.paddock.services.judging.SafetyStage;
import dev.paddock.services.profiling.ProfileStage;

/** The implementation of each kind of stage. */
public final class Stages {
    private Stages() {}

    public static Stage of(StageKind kind) {
        return switch (kind) {
            case CHECK -> new CheckStage();
            case UPLOAD -> new UploadStage();
            case TEMPLATE -> new TemplateStage();
            case DEPLOY -> new DeployStage();
            case STRESS -> new StressStage();
            case SAFETY -> new SafetyStage();
            case BATTLES -> new BattleStage();
            case PROFILE -> new ProfileStage();
            case SCALE -> new ScaleStage();
            case RELEASE -> new ReleaseStage();
            case DELETE_WEIGHTS -> new DeleteWeightsStage();
        };
    }
}
