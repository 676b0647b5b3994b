package dev.paddock.services.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;

/** File operations that either finish or leave things as they were. */
public final class SafeFiles {
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    public interface Binary {
        void writeTo(OutputStream out) throws IOException;
    }

    private SafeFiles() {}

    /** For a callback, which cannot throw what a {@link Content} may. */
    public static void line(Writer out, String text) {
        try {
            out.write(text + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException("Could not write: " + reason(e) + ".", e);
        }
    }

    /** Writes UTF-8 beside the file and renames it into place, so that a reader sees the old text or the new. */
    public static void write(Path file, Content content) {
        writeBytes(file, bytes -> {
            try (var out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
                content.writeTo(out);
            }
        });
    }

    public static void writeBytes(Path file, Binary content) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A pipe or a device must be written to, not replaced.
                writeTo(file, content, StandardOpenOption.WRITE);
                return;
            }
            Path destination = Files.exists(file) ? file.toRealPath() : file;
            Path draft = destination.resolveSibling("." + UUID.randomUUID() + ".tmp");
            try {
                writeTo(draft, content, StandardOpenOption.CREATE_NEW);
                Files.move(draft, destination, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Could not write " + file + ": " + reason(e) + ".", e);
        }
    }

    /** Renames within one disk, over any file that is there. */
    public static void move(Path from, Path to) {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not move " + from + " to " + to + ": " + reason(e) + ".", e);
        }
    }

    /** The folders in a folder, by name; none if it is not there. */
    public static List<Path> folders(Path parent) {
        try (var children = Files.list(parent)) {
            return children.filter(Files::isDirectory).sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read " + parent + ": " + reason(e) + ".", e);
        }
    }

    /** Deletes a folder and its content. Links are removed, never followed. */
    public static void deleteTree(Path root) {
        try {
            if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
                try (var children = Files.list(root)) {
                    children.toList().forEach(SafeFiles::deleteTree);
                }
            }
            Files.deleteIfExists(root);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not delete " + root + ": " + reason(e) + ".", e);
        }
    }

    /** Runs {@code work} while no other thread or process holds {@code lockFile}. Keep it short. */
    public static void locked(Path lockFile, Runnable work) {
        // A file lock belongs to the whole process, so threads must take turns before asking for it.
        synchronized (SafeFiles.class) {
            try (var channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    var _ = channel.lock()) {
                work.run();
            } catch (IOException e) {
                throw new UncheckedIOException("Could not lock " + lockFile + ": " + reason(e) + ".", e);
            }
        }
    }

    /** With a leading {@code ~/} spelt out. */
    public static String expandHome(String path) {
        return path.strip().replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
    }

    /** Why an operation failed; the JDK often gives only the path. */
    public static String reason(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file is in the way";
            case EOFException _ -> "the data ended early";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default ->
                requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
        };
    }

    private static void writeTo(Path file, Binary content, OpenOption mode) throws IOException {
        try (var out = new BufferedOutputStream(Files.newOutputStream(file, mode))) {
            content.writeTo(out);
        }
    }
}
