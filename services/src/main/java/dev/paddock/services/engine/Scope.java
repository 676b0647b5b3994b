package dev.paddock.services.engine;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.subject.Subject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which runs an engine works on.
 *
 * @param only null for every subject
 * @param followUps whether it also scores and battles, which a command that waits for a deployment does not
 */
public record Scope(@Nullable Set<? extends Subject> only, boolean followUps) {
    public static final Scope ALL = new Scope(null, true);

    boolean covers(Subject id, RunKind kind) {
        return (only == null || only.contains(id)) && (followUps || !kind.followsUp());
    }
}
