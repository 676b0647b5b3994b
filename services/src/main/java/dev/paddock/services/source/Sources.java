package dev.paddock.services.source;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.submission.spec.Spec;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the source that a spec or a plan names. */
public final class Sources {
    public interface Repositories {
        ModelSource open(String repository, String revision);
    }

    private final Repositories hub;

    public Sources(Repositories hub) {
        this.hub = hub;
    }

    public ModelSource open(String name, @Nullable String revision) {
        return Spec.isFolder(name)
                ? new FolderSource(Path.of(name))
                : hub.open(name, requireNonNullElse(revision, "main"));
    }
}
