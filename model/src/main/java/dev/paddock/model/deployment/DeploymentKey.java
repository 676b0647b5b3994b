package dev.paddock.model.deployment;

import dev.paddock.model.text.Units;
import java.util.Locale;

/** Names a deployment, owned or watched. Two may share a name if their targets or origins differ. */
public record DeploymentKey(String target, Origin origin, String name) {
    /** How Paddock came to know it. The store keeps these names. */
    public enum Origin {
        OWNED,
        URL,
        INFERENCESERVICE,
        LLMINFERENCESERVICE,
        DEPLOYMENT
    }

    public static DeploymentKey of(Deployment deployment) {
        return new DeploymentKey(
                deployment.target(), Origin.OWNED, deployment.name().value());
    }

    /** The reverse of {@link #path}. */
    public static DeploymentKey parse(String target, String path) {
        int slash = path.indexOf('/');
        return slash < 0
                ? new DeploymentKey(target, Origin.OWNED, path)
                : new DeploymentKey(
                        target,
                        Origin.valueOf(path.substring(0, slash).toUpperCase(Locale.ROOT)),
                        path.substring(slash + 1));
    }

    public boolean owned() {
        return origin == Origin.OWNED;
    }

    /** Unique on its target, as in {@code inferenceservice/chat}. An owned one has no prefix. */
    public String path() {
        return owned() ? name : Units.word(origin) + "/" + name;
    }
}
