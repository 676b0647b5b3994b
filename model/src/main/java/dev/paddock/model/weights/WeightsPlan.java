package dev.paddock.model.weights;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.text.Digests;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an upload job must produce.
 *
 * @param source a Hub repository or a folder's absolute path
 * @param revision the pinned commit, or the folder's digest
 * @param files only those that the runtime needs
 * @param options whatever else changes the bytes, such as a quantizer's settings
 */
public record WeightsPlan(
        String source, String revision, String quantization, List<SourceFile> files, Map<String, String> options) {

    public static final String REUSE_ANY_COMMIT = "reuse_any_commit";

    /** The option that names an MKML converter. With it, the quantization is one of that converter's profiles. */
    public static final String CONVERTER = "converter";

    private static final int ID_LENGTH = 20;

    public WeightsPlan {
        files = List.copyOf(files);
        options = Map.copyOf(options);
    }

    public WeightsPlan(String source, String revision, String quantization, List<SourceFile> files) {
        this(source, revision, quantization, files, Map.of());
    }

    public WeightsPlan with(String quantization, Map<String, String> options) {
        return new WeightsPlan(source, revision, quantization, files, options);
    }

    public boolean forMkml() {
        return options.containsKey(CONVERTER);
    }

    /** Equal for plans that give the same bytes on the same target, which is what lets submissions share weights. */
    public String idOn(String target) {
        String paths = files.stream().map(SourceFile::path).sorted().collect(joining("\n"));
        return Digests.sha256(
                        String.join("\n", target, revision, quantization, new TreeMap<>(options).toString(), paths))
                .substring(0, ID_LENGTH);
    }

    public long sourceBytes() {
        return files.stream().mapToLong(SourceFile::size).sum();
    }
}
