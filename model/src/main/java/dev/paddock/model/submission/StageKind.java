package dev.paddock.model.submission;

import dev.paddock.model.submission.spec.Spec;
import java.util.Optional;
import java.util.stream.Stream;

/** The stages that the runs of a submission's {@link Lifecycle} are made of. */
public enum StageKind {
    CHECK("Check", "ModelChecker"),
    UPLOAD("Upload", "VLLMUploader", "MKMLizer"),
    TEMPLATE("Template", "VLLMTemplater", "MKMLTemplater"),
    DEPLOY("Deploy", "VLLMDeployer", "MKMLDeployer"),
    STRESS("Stress", "StressChecker"),

    SCALE("Scale", "ServiceScaler"),
    RELEASE("Release", "ServiceDeleter", "MKMLDeleter"),
    DELETE_WEIGHTS("Drop weights", "WeightsDeleter");

    private final String title;
    private final String vllmName;
    private final String mkmlName;

    StageKind(String title, String name) {
        this(title, name, name);
    }

    StageKind(String title, String vllmName, String mkmlName) {
        this.title = title;
        this.vllmName = vllmName;
        this.mkmlName = mkmlName;
    }

    public static Optional<StageKind> named(String stageName) {
        return Stream.of(values())
                .filter(kind -> kind.vllmName.equals(stageName) || kind.mkmlName.equals(stageName))
                .findFirst();
    }

    /** The name that the spec's platform gives it, which is stored and appears in logs and JSON. */
    public String stageName(Spec spec) {
        return spec.onMkml() ? mkmlName : vllmName;
    }

    public String title() {
        return title;
    }
}
