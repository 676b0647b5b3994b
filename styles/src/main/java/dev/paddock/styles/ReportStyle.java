package dev.paddock.styles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The look of an HTML report, and of the manual in a browser. */
public final class ReportStyle {
    private ReportStyle() {}

    public static String css() {
        return read("report.css");
    }

    public static String manual() {
        return read("manual.css");
    }

    private static String read(String name) {
        try (InputStream in = requireNonNull(ReportStyle.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
