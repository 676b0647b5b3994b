package dev.paddock.model.pages;

import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.submission.StageKind;
import org.jspecify.annotations.Nullable;

/** The stages that a page's log names, in the platform's words, old and new, or in Paddock's. */
final class PageStages {
    private PageStages() {}

    static StageRun reported(int position, String name, RunState state, @Nullable Double seconds) {
        return new StageRun(position, name, title(name), state, 0, null, null, null, seconds);
    }

    private static String title(String name) {
        return switch (name) {
            case "MKMLKubeTemplater" -> StageKind.TEMPLATE.title();
            case "ISVCDeployer" -> StageKind.DEPLOY.title();
            case "ISVCDeleter", "VLLMDeleter" -> StageKind.RELEASE.title();
            case "MKMLModelDeleter", "VLLMModelDeleter" -> StageKind.DELETE_WEIGHTS.title();
            case "OfflineFamilyFriendlyScorer", "SafetyScorer" -> "Safety";
            case "BattleJudge" -> "Battles";
            case "Profiler" -> "Profile";
            case "OfflineFamilyFriendlyTriggerPipeline" -> "Queue safety";
            case "TriggerMKMLProfilingPipeline" -> "Queue profile";
            default -> StageKind.named(name).map(StageKind::title).orElse(name);
        };
    }
}
