package dev.paddock.services.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.stream.Stream;

/** Text shipped inside the jars. */
public final class Resources {
    private Resources() {}

    public static String text(Class<?> beside, String name) {
        try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of everything that is shipped in a class's package and below it. */
    public static List<String> paths(Class<?> owner) {
        String folder = owner.getPackageName().replace('.', '/');
        try {
            URL self = requireNonNull(owner.getResource(owner.getSimpleName() + ".class"));
            if (self.openConnection() instanceof JarURLConnection jar) {
                return jar.getJarFile().stream()
                        .map(JarEntry::getName)
                        .filter(name -> name.startsWith(folder))
                        .toList();
            }
            Path root = requireNonNull(Path.of(self.toURI()).getParent());
            try (Stream<Path> files = Files.walk(root)) {
                return files.map(file -> folder + "/" + root.relativize(file)).toList();
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
