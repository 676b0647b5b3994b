package dev.paddock.model.log;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.text.Units;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a submission's log.
 *
 * @param sequence its position in that log, from 1
 * @param time when Paddock wrote or collected it
 * @param source {@link #ENGINE}, or the job or server that printed it
 */
public record LogLine(
        long sequence,
        @Nullable Instant time,
        Level level,
        @Nullable Long run,
        @Nullable String stage,
        String source,
        String text) {

    public static final String ENGINE = "engine";

    public enum Level {
        INFO,
        WARN,
        ERROR
    }

    /** The line as it is printed and copied. */
    public String format(ZoneId zone) {
        return String.format(
                Locale.ROOT,
                "%s  %-5s  %-14s  %s",
                Units.timeOfDay(time, zone),
                level,
                requireNonNullElse(stage, ""),
                message());
    }

    /** The text, behind the name of its job or server where it has one. */
    public String message() {
        return source.equals(ENGINE) ? text : source + ": " + text;
    }

    /** A search for plain text in the message or the stage, in any letter case. */
    public static Predicate<LogLine> containing(String text) {
        Pattern pattern = Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return line -> pattern.matcher(line.message()).find()
                || (line.stage != null && pattern.matcher(line.stage).find());
    }
}
