package dev.paddock.app.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** What .ci/store/freeze kept of one release. */
public record Release(String commit) {
    public static final Release SCHEMA_5 = new Release("60ac85a");

    static List<Release> all() {
        return List.of(SCHEMA_5);
    }

    public Path file(String name) {
        return Path.of("src/test/resources/releases", commit, name);
    }

    public void copyWorkspaceTo(Path folder) throws IOException {
        try (var files = Files.walk(file("workspace"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(file("workspace").relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
