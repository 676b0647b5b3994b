package dev.paddock.model.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Programs' output as a terminal would have left it. */
public final class TerminalText {
    private static final Pattern CODES = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]|[\\p{Cntrl}&&[^\\t]]");

    /** A page has lost the escape character of each code, and keeps the rest. */
    private static final Pattern LEFTOVERS = Pattern.compile("^(?:\\[\\d{0,2}[AFK])+|(?:\\[[AFK])+$");

    private static final Pattern BAR = Pattern.compile("\\d{1,3}%\\|");

    private TerminalText() {}

    /** Without escape codes, or what a page has left of them. */
    public static String visible(String line) {
        return line.indexOf('[') < 0 && line.chars().noneMatch(c -> c < ' ')
                ? line
                : LEFTOVERS.matcher(lastState(line)).replaceAll("");
    }

    /** The words before a progress bar, which its redraws share; null if the line has no bar. */
    public static @Nullable String barTitle(String line) {
        Matcher bar = line.contains("%|") ? BAR.matcher(line) : null;
        return bar != null && bar.find() ? line.substring(0, bar.start()).strip() : null;
    }

    /** Whether it only draws on a terminal. */
    public static boolean isRedraw(String line) {
        return barTitle(line) != null || visible(line).isBlank();
    }

    /** A progress bar redraws itself after a carriage return; only its last state is kept. */
    public static String lastState(String line) {
        String trimmed = line.stripTrailing();
        return CODES.matcher(trimmed.substring(trimmed.lastIndexOf('\r') + 1)).replaceAll("");
    }
}
