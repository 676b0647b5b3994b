package dev.paddock.services.targets.local.upload;

import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Collectors;

/** One set of weights on this computer. Its manifest is written last, so a folder without one is unfinished. */
public record WeightsFolder(Path root) {
    private record Manifest(Map<String, Long> sizes) {}

    /** What a server loads. */
    public Path files() {
        return root.resolve("files");
    }

    public boolean complete() {
        return Json.readFile(manifest(), Manifest.class)
                .filter(manifest ->
                        sizes(files()).entrySet().containsAll(manifest.sizes().entrySet()))
                .isPresent();
    }

    public long bytesOnDisk() {
        return sizes(root).values().stream().mapToLong(Long::longValue).sum();
    }

    /** Where the originals wait to be quantized. */
    Path originals() {
        return root.resolve("originals");
    }

    void markUnfinished() throws IOException {
        Files.deleteIfExists(manifest());
    }

    void markComplete() throws IOException {
        Map<String, Long> sizes = sizes(files());
        for (String file : sizes.keySet()) {
            // The manifest must not reach the disk before the files that it vouches for.
            try (var channel = FileChannel.open(files().resolve(file), StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
        Json.writeFile(manifest(), new Manifest(sizes));
    }

    private Path manifest() {
        return root.resolve("manifest.json");
    }

    private static Map<String, Long> sizes(Path folder) {
        if (!Files.isDirectory(folder)) {
            return Map.of();
        }
        try (var files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .collect(Collectors.toMap(
                            file -> folder.relativize(file).toString(),
                            file -> file.toFile().length()));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read " + folder + ": " + SafeFiles.reason(e) + ".", e);
        }
    }
}
