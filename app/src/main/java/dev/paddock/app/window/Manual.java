package dev.paddock.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.services.io.SafeFiles;
import dev.paddock.styles.ReportStyle;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** The manual that is packed with the program, as pages for a browser. It needs no network. */
final class Manual {
    private static final String FIRST_PAGE = "README.md";
    private static final Pattern OWN_FILE = Pattern.compile("([\\w./-]+)(#.*)?");
    private static final List<Extension> EXTENSIONS =
            List.of(TablesExtension.create(), HeadingAnchorExtension.create());

    private Manual() {}

    /** @return the first page */
    static Path writeTo(Path folder) {
        var written = new HashSet<Path>();
        var waiting = new ArrayDeque<>(List.of(Path.of(FIRST_PAGE)));
        try {
            while (!waiting.isEmpty()) {
                Path source = waiting.pop();
                if (written.add(source)) {
                    Path file = folder.resolve(asHtml(source.toString()));
                    Files.createDirectories(requireNonNull(file.getParent()));
                    Files.write(
                            file,
                            source.toString().endsWith(".md")
                                    ? render(source, waiting::add).getBytes(UTF_8)
                                    : read(source));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Could not write the manual to " + folder + ": " + SafeFiles.reason(e) + ".", e);
        }
        return folder.resolve(asHtml(FIRST_PAGE));
    }

    /** @param linked hears of each page and picture that this one refers to */
    private static String render(Path source, Consumer<Path> linked) throws IOException {
        String body = HtmlRenderer.builder()
                .extensions(EXTENSIONS)
                .attributeProviderFactory(_ -> (_, _, attributes) -> attributes.replaceAll((name, value) -> {
                    Matcher link = OWN_FILE.matcher(value);
                    if (!Set.of("href", "src").contains(name) || !link.matches()) {
                        return value;
                    }
                    linked.accept(source.resolveSibling(link.group(1)).normalize());
                    return asHtml(link.group(1)) + requireNonNullElse(link.group(2), "");
                }))
                .build()
                .render(Parser.builder().extensions(EXTENSIONS).build().parse(new String(read(source), UTF_8)));
        return "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>The Paddock manual</title>\n<style>"
                + ReportStyle.manual() + "</style>\n" + body;
    }

    private static byte[] read(Path source) throws IOException {
        try (InputStream in =
                requireNonNull(Manual.class.getResourceAsStream("/manual/" + source), source.toString())) {
            return in.readAllBytes();
        }
    }

    private static String asHtml(String name) {
        return name.replaceFirst("\\.md$", ".html");
    }
}
