package dev.paddock.services.io.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A command and its whole environment. Arguments reach the program as they are; no shell reads them. */
public record Launch(List<String> command, Map<String, String> environment) {
    /** A main class of Paddock's own, on the Java and the class path of this process. */
    public static Launch java(
            List<String> options, Class<?> main, List<String> arguments, Map<String, String> environment) {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.add(main.getName());
        command.addAll(arguments);
        var withClassPath = new HashMap<>(environment);
        withClassPath.put(
                "CLASSPATH",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> new File(entry).getAbsolutePath())
                        .collect(joining(File.pathSeparator)));
        return new Launch(command, withClassPath);
    }

    /** The program that a name or a path stands for, if it is installed. */
    public static Optional<Path> find(String program, Map<String, String> environment) {
        Stream<Path> candidates = program.contains(File.separator)
                ? Stream.of(Path.of(program))
                : Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> Path.of(folder, program));
        return candidates
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(Path::toAbsolutePath)
                .findFirst();
    }

    /** For a program of the desktop's, whose end and output are of no interest. */
    public static void startAndForget(List<String> command) throws IOException {
        new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }
}
