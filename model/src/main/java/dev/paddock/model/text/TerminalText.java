package dev.paddock.model.text;

import java.util.regex.Pattern;

/** Programs' output as a terminal would have left it. */
public final class TerminalText {
    private static final Pattern CODES = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]|[\\p{Cntrl}&&[^\\t]]");

    private TerminalText() {}

    /** A progress bar redraws itself after a carriage return; only its last state is kept. */
    public static String lastState(String line) {
        String trimmed = line.stripTrailing();
        return CODES.matcher(trimmed.substring(trimmed.lastIndexOf('\r') + 1)).replaceAll("");
    }
}
