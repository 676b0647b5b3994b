package dev.paddock.model.run;

import java.util.Optional;
import java.util.stream.Stream;

/** The stages that pipelines are made of. */
public enum StageKind {
    CHECK("ModelChecker", "Check"),
    UPLOAD("VLLMUploader", "Upload"),
    TEMPLATE("VLLMTemplater", "Template"),
    DEPLOY("VLLMDeployer", "Deploy"),
    STRESS("StressChecker", "Stress"),
    RELEASE("ServiceDeleter", "Release"),
    DELETE_WEIGHTS("WeightsDeleter", "Drop weights");

    private final String stageName;
    private final String title;

    StageKind(String stageName, String title) {
        this.stageName = stageName;
        this.title = title;
    }

    public static Optional<StageKind> named(String stageName) {
        return Stream.of(values())
                .filter(kind -> kind.stageName.equals(stageName))
                .findFirst();
    }

    /** The platform's name, which is stored and appears in logs and JSON. */
    public String stageName() {
        return stageName;
    }

    public String title() {
        return title;
    }
}
