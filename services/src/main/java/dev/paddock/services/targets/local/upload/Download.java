package dev.paddock.services.targets.local.upload;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.source.Checksums;
import dev.paddock.services.source.ModelSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.function.Consumer;

/** Copies a plan's files from their source, resuming what is there and verifying every checksum. */
final class Download {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final long REPORT_NANOS = Duration.ofMillis(200).toNanos();

    private final ModelSource source;
    private final WeightsPlan plan;
    private final Consumer<Progress> progress;
    private final Consumer<String> log;
    private long finishedBytes;
    private long lastReport = System.nanoTime();

    Download(ModelSource source, WeightsPlan plan, Consumer<Progress> progress, Consumer<String> log) {
        this.source = source;
        this.plan = plan;
        this.progress = progress;
        this.log = log;
    }

    void into(Path folder) throws IOException {
        for (SourceFile file : plan.files()) {
            Path copy = folder.resolve(file.path());
            if (Checksums.matches(copy, file)) {
                log.accept(file.path() + " is already here");
            } else {
                fetch(file, copy);
            }
            finishedBytes += file.size();
            report(0);
        }
    }

    private void fetch(SourceFile file, Path copy) throws IOException {
        Path part = copy.resolveSibling(copy.getFileName() + ".part");
        Files.createDirectories(requireNonNull(copy.getParent()));
        try (var out = FileChannel.open(part, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            log.accept((out.size() == 0
                            ? "Fetching " + file.path()
                            : "Resuming " + file.path() + " at " + Units.bytes(out.size()))
                    + " (" + Units.bytes(file.size()) + ")");
            // A connection that breaks after some progress is simply opened again.
            while (out.size() < file.size()) {
                long before = out.size();
                String ending = append(file, out);
                if (out.size() == before) {
                    throw StageException.retry(
                            "The transfer of " + file.path() + " stopped at " + Units.bytes(before) + ": " + ending
                                    + ".",
                            "Check the connection and retry; it continues from there.");
                }
            }
        }
        if (!Checksums.matches(part, file)) {
            Files.delete(part);
            throw Spec.isFolder(plan.source())
                    ? StageException.failed(
                            file.path() + " has changed since it was checked.",
                            "Resubmit to use the folder as it is now.")
                    : StageException.retry(
                            file.path() + " does not match its checksum and was discarded.",
                            "Retry; if it happens again, check HF_ENDPOINT and any proxy.");
        }
        Files.move(part, copy, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Appends until the source ends or breaks, and says which. A failure to write is thrown instead. */
    private String append(SourceFile file, FileChannel out) throws IOException {
        InputStream in;
        try {
            in = source.open(file, out.size());
        } catch (IOException e) {
            return SafeFiles.reason(e);
        }
        try (in) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (long size = out.size(); size < file.size(); ) {
                int read;
                try {
                    read = in.read(buffer, 0, (int) Math.min(buffer.length, file.size() - size));
                } catch (IOException e) {
                    return SafeFiles.reason(e);
                }
                if (read < 0) {
                    break;
                }
                for (var bytes = ByteBuffer.wrap(buffer, 0, read); bytes.hasRemaining(); ) {
                    size += out.write(bytes);
                }
                if (System.nanoTime() - lastReport > REPORT_NANOS) {
                    report(size);
                }
            }
            return "the file ended early";
        }
    }

    private void report(long bytesOfThisFile) {
        lastReport = System.nanoTime();
        progress.accept(new Progress(finishedBytes + bytesOfThisFile, plan.sourceBytes(), Progress.Unit.BYTES));
    }
}
