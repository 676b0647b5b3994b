package dev.paddock.model.weights;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.text.Digests;
import java.util.List;

/**
 * What an upload job must produce.
 *
 * @param source a Hub repository or a folder's absolute path
 * @param revision the pinned commit, or the folder's digest
 * @param files only those that the runtime needs
 */
public record WeightsPlan(String source, String revision, String quantization, List<SourceFile> files) {
    private static final int ID_LENGTH = 20;

    public WeightsPlan {
        files = List.copyOf(files);
    }

    /** Equal for plans that give the same bytes on the same target, which is what lets submissions share weights. */
    public String idOn(String target) {
        String paths = files.stream().map(SourceFile::path).sorted().collect(joining("\n"));
        return Digests.sha256(String.join("\n", target, revision, quantization, paths))
                .substring(0, ID_LENGTH);
    }

    public long sourceBytes() {
        return files.stream().mapToLong(SourceFile::size).sum();
    }
}
