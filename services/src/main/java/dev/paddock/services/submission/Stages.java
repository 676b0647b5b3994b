package dev.paddock.services.submission;

import dev.paddock.model.submission.StageKind;
import dev.paddock.services.deployment.DeployStage;
import dev.paddock.services.deployment.ReleaseStage;
import dev.paddock.services.deployment.ScaleStage;
import dev.paddock.services.deployment.TemplateStage;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.evaluation.BattleStage;
import dev.paddock.services.evaluation.SafetyStage;
import dev.paddock.services.load.ProfileStage;
import dev.paddock.services.load.StressStage;
import dev.paddock.services.weights.DeleteWeightsStage;
import dev.paddock.services.weights.UploadStage;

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
