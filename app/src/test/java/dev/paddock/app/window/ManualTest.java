package dev.paddock.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Pattern LINK = Pattern.compile("(?:href|src)=\"([^\":#]*)(?:#([^\"]*))?\"");

    @Test
    void everyPageIsReachedAndEveryLinkLeadsToAHeading(@TempDir Path folder) throws IOException {
        assertThat(Manual.writeTo(folder)).content().contains("<table>");

        var broken = new ArrayList<String>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".html")).toList()) {
                for (MatchResult link :
                        LINK.matcher(Files.readString(page)).results().toList()) {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    if (!Files.exists(target)
                            || (link.group(2) != null
                                    && !Files.readString(target).contains("id=\"" + link.group(2) + "\""))) {
                        broken.add(page.getFileName() + ": " + link.group());
                    }
                }
            }
        }
        assertThat(broken).isEmpty();
        try (Stream<Path> sources = Files.walk(Path.of("../docs"))) {
            assertThat(sources.filter(Files::isRegularFile)
                            .map(file -> folder.resolve(
                                    Path.of("..").relativize(file).toString().replace(".md", ".html"))))
                    .allSatisfy(page -> assertThat(page).exists());
        }
    }
}
