package dev.paddock.model.engine;

import dev.paddock.model.targets.TargetId;

/**
 * What an engine tells the others of itself.
 *
 * @param computer the name of its local target
 * @param clusters whether it also works on the clusters
 */
public record EngineRole(Mode kind, String user, String computer, boolean clusters) {
    public enum Mode {
        WINDOW,
        ENGINE,
        /** One that waits for its own submissions only. */
        COMMAND
    }

    public boolean worksOn(TargetId target) {
        return target.isCluster() ? clusters : target.name().equals(computer);
    }
}
