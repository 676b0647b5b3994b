package dev.paddock.installer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the JDK's tools and the system's. */
final class Tools {
    private Tools() {}

    static Path jdk(String tool) {
        return Path.of(System.getProperty("java.home"), "bin", tool);
    }

    /** @param words each a word, or a list of them */
    static void run(Object... words) throws IOException {
        run(ProcessBuilder.Redirect.INHERIT, words);
    }

    static void run(ProcessBuilder.Redirect output, Object... words) throws IOException {
        List<String> command = Stream.of(words)
                .flatMap(word -> word instanceof List<?> several ? several.stream() : Stream.of(word))
                .map(String::valueOf)
                .toList();
        if (new ProcessBuilder(command)
                        .inheritIO()
                        .redirectOutput(output)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                != 0) {
            throw new IOException(command.getFirst() + " failed; its own words are above.");
        }
    }

    static List<Path> list(Path folder) throws IOException {
        try (var files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
