package dev.paddock.services.targets.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.text.TerminalText;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.targets.Workloads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a growing output file in whole lines, as a terminal would have left them. */
final class OutputFile {
    /** Also the longest line: a longer one is split. */
    private static final int CHUNK_BYTES = 128 * 1024;

    private OutputFile() {}

    /**
     * @param writer tells this file from an earlier one at the same path
     * @param finished whether the writer has ended, so that an unfinished last line is all there will be
     */
    static Workloads.Output read(Path file, String writer, String cursor, boolean finished) {
        String prefix = writer + ":";
        long offset = cursor.startsWith(prefix) ? Long.parseLong(cursor.substring(prefix.length())) : 0;
        byte[] bytes;
        try (var channel = Files.newByteChannel(file)) {
            bytes = Channels.newInputStream(channel.position(offset)).readNBytes(CHUNK_BYTES);
        } catch (NoSuchFileException e) {
            return new Workloads.Output(List.of(), cursor);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read " + file + ": " + SafeFiles.reason(e) + ".", e);
        }
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        if (bytes.length == CHUNK_BYTES ? end == 0 : finished) {
            end = bytes.length;
        }
        List<String> lines = Stream.of(new String(bytes, 0, end, UTF_8).split("\n"))
                .map(TerminalText::lastState)
                .filter(line -> !line.isBlank())
                .toList();
        return Workloads.Output.plain(lines, end == 0 ? cursor : prefix + (offset + end));
    }
}
