package dev.paddock.services.source;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A Hub repository at one commit, or a folder. Failures are thrown as {@link StageException}. */
public interface ModelSource {
    /** The repository or the path. */
    String name();

    /** Empty for a folder. */
    Optional<String> commit();

    List<SourceFile> files();

    /** A file's bytes from {@code offset} on. For a huge file they may end early, and the caller opens it again. */
    InputStream open(SourceFile file, long offset) throws IOException;

    /** Fixes the exact content of {@code files}. For a folder that means reading them all. */
    WeightsPlan pin(List<SourceFile> files, String quantization, Consumer<Progress> progress);
}
