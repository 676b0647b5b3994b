package dev.paddock.installer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.services.io.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The licences of everything that is shipped: Maven's list of them, and then the texts that each jar carries. */
final class Notices {
    private static final Pattern LEGAL =
            Pattern.compile("(?i)(.*/)?(licen[cs]e|notice|copying|ofl)[\\w-]*(\\.(txt|md))?");

    private Notices() {}

    static void write(Path file, Path list, List<Path> jars) throws IOException {
        var texts = new LinkedHashMap<String, List<String>>();
        for (Path path : jars) {
            try (var jar = new ZipFile(path.toFile())) {
                for (ZipEntry entry : jar.stream()
                        .filter(each -> LEGAL.matcher(each.getName()).matches())
                        .toList()) {
                    texts.computeIfAbsent(
                                    new String(jar.getInputStream(entry).readAllBytes(), UTF_8).strip(),
                                    _ -> new ArrayList<>())
                            .add(String.valueOf(path.getFileName()));
                }
            }
        }
        SafeFiles.write(file, out -> {
            out.write(
                    "Paddock includes the libraries below, unchanged, and a Java runtime whose licences are in its legal folder.\nEach library's address leads to its source.\n"
                            + Files.readString(list));
            for (var text : texts.entrySet()) {
                out.write("\n\n" + "=".repeat(80) + "\n" + String.join("\n", text.getValue()) + "\n\n" + text.getKey()
                        + "\n");
            }
        });
    }
}
