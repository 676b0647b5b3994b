package dev.paddock.model.weights;

import org.jspecify.annotations.Nullable;

/**
 * A file of a model's source.
 *
 * @param path relative, with forward slashes
 * @param checksum {@code sha256:HEX}, or {@code git:HEX} for a git blob id; null where the source gives none
 */
public record SourceFile(String path, long size, @Nullable String checksum) {}
