package dev.paddock.model.logs;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.text.TerminalText;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a submission's log.
 *
 * @param sequence its position in that log, from 1
 * @param time when Paddock wrote or collected it; null for a line of an imported page, whose text is kept whole
 * @param source {@link #ENGINE}, or the job or server that printed it
 * @param about the other submission that a page's line belongs to; null for this one's own
 */
public record LogLine(
        long sequence,
        @Nullable Instant time,
        Level level,
        @Nullable Long run,
        @Nullable String stage,
        String source,
        String text,
        @Nullable String about) {
    public static final String ENGINE = "engine";

    private static final int STAGE_WIDTH = 14;

    public enum Level {
        INFO,
        WARN,
        ERROR;

        private static final Pattern ERROR_WORDS = Pattern.compile(
                "\\b(ERROR|FATAL|CRITICAL)\\b|[a-z](Error|Exception): |Traceback \\(most|\\berror: |\\b\\d+\\.\\d\\d\\.\\d{3}\\.\\d{3} E ");

        /** From the words that programs mark their own lines with. */
        public static Level of(String text) {
            boolean suspect = text.contains("rror")
                    || text.contains("ERROR")
                    || text.contains("Exception")
                    || text.contains("Traceback")
                    || text.contains("FATAL")
                    || text.contains("CRITICAL")
                    || text.contains(" E ");
            if (suspect && ERROR_WORDS.matcher(text).find()) {
                return ERROR;
            }
            return text.contains("WARN") || text.contains("Warning: ") ? WARN : INFO;
        }
    }

    /** The line as it is printed and copied. */
    public String format(ZoneId zone) {
        return heading(zone) + message();
    }

    /** The columns before the message. */
    String heading(ZoneId zone) {
        String place = about != null ? "(another's)" : requireNonNullElse(stage, "");
        return (time == null ? "" : Units.timestamp(time, zone) + "  ") + level
                + " ".repeat(7 - level.name().length())
                + (place.length() > STAGE_WIDTH
                        ? place.substring(0, STAGE_WIDTH - 1) + "…"
                        : place + " ".repeat(STAGE_WIDTH - place.length()))
                + "  ";
    }

    /** The text, behind the name of its job or server where it has one. */
    public String message() {
        if (time == null) {
            return TerminalText.visible(text);
        }
        return source.equals(ENGINE) ? text : source + ": " + text;
    }

    /** Whether it is a page's line that says nothing: an unfilled {@code %s}, or what is left of an escape code. */
    public boolean noise() {
        if (time != null || level == Level.ERROR) {
            return false;
        }
        return source.equals(ENGINE)
                ? text.contains("%s") || message().isBlank()
                : message().isBlank() || message().strip().equals(source + ":");
    }

    /** Whether this line repeats {@code before}, or redraws its progress bar. */
    boolean replaces(LogLine before) {
        if (!source.equals(before.source)
                || !Objects.equals(about, before.about)
                || !Objects.equals(stage, before.stage)) {
            return false;
        }
        String title = TerminalText.barTitle(text);
        return text.equals(before.text) || (title != null && title.equals(TerminalText.barTitle(before.text)));
    }
}
