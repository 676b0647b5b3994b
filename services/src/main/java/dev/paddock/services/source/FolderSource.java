package dev.paddock.services.source;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.text.Digests;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.SafeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A model in the user's own folder, which is only ever read. */
final class FolderSource implements ModelSource {
    private static final int MAX_FILES = 10_000;

    private final Path folder;

    FolderSource(Path folder) {
        this.folder = folder;
    }

    @Override
    public String name() {
        return folder.toString();
    }

    @Override
    public Optional<String> commit() {
        return Optional.empty();
    }

    @Override
    public List<SourceFile> files() {
        // Links are followed, because a snapshot in the Hugging Face cache is made of them.
        try (var entries = Files.list(folder)) {
            var files = new ArrayList<SourceFile>();
            for (Path file : entries.filter(Files::isRegularFile)
                    .limit(MAX_FILES + 1)
                    .sorted()
                    .toList()) {
                files.add(new SourceFile(folder.relativize(file).toString(), Files.size(file), null));
            }
            if (files.size() > MAX_FILES) {
                throw StageException.failed(
                        folder + " holds more than the limit of " + MAX_FILES + " files.",
                        "Name the model's own folder.");
            }
            return files;
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
    }

    @Override
    public InputStream open(SourceFile file, long offset) {
        String path = file.path();
        try {
            return Channels.newInputStream(
                    Files.newByteChannel(folder.resolve(path)).position(offset));
        } catch (IOException e) {
            throw unreadable(folder.resolve(path), e);
        }
    }

    @Override
    public WeightsPlan pin(List<SourceFile> files, String quantization, Consumer<Progress> progress) {
        long total = files.stream().mapToLong(SourceFile::size).sum();
        var done = new AtomicLong();
        var pinned = new ArrayList<SourceFile>();
        for (SourceFile file : files) {
            try {
                String checksum = Checksums.sha256(
                        folder.resolve(file.path()),
                        bytes -> progress.accept(new Progress(done.addAndGet(bytes), total, Progress.Unit.BYTES)));
                pinned.add(new SourceFile(file.path(), file.size(), checksum));
            } catch (IOException e) {
                throw unreadable(folder.resolve(file.path()), e);
            }
        }
        String digest = Digests.sha256(pinned.stream()
                .map(file -> file.path() + " " + file.checksum())
                .sorted()
                .collect(joining("\n")));
        return new WeightsPlan(name(), digest, quantization, pinned);
    }

    private static StageException unreadable(Path path, IOException e) {
        return StageException.failed(
                "Could not read " + path + ": " + SafeFiles.reason(e) + ".", "Make it readable and retry.");
    }
}
