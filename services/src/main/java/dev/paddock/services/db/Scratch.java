package dev.paddock.services.db;

import static java.util.Objects.requireNonNull;

import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.ProcessId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A hidden folder for a database that is being written. It goes when it is closed, or, after a kill, with the next one. */
public record Scratch(Path folder) implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("\\.paddock-draft-(\\d{1,10})-[0-9a-f-]{36}-(.*)");

    /** On the same disk as {@code file}, so that the result can be renamed into place. */
    public static Scratch beside(Path file) {
        ProcessId self = ProcessId.current();
        Path parent = requireNonNull(file.toAbsolutePath().getParent());
        try (var siblings = Files.list(parent)) {
            for (Path sibling : siblings.toList()) {
                Matcher name = NAME.matcher(String.valueOf(sibling.getFileName()));
                if (name.matches()
                        && name.group(2).equals(self.host())
                        && ProcessId.of(Long.parseLong(name.group(1))).isEmpty()) {
                    SafeFiles.deleteTree(sibling);
                }
            }
            return new Scratch(Files.createDirectory(
                    parent.resolve(".paddock-draft-" + self.pid() + "-" + UUID.randomUUID() + "-" + self.host())));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not write " + file + ": " + SafeFiles.reason(e) + ".", e);
        }
    }

    @Override
    public void close() {
        SafeFiles.deleteTree(folder);
    }
}
