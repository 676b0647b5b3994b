package dev.paddock.model.monitoring;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stretch of time, with both its ends. */
public record TimeRange(Instant from, Instant to) {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,7})\\s*([smhdw])");
    private static final Duration LONGEST = Duration.ofDays(3650);

    public static TimeRange last(Duration length, Instant now) {
        return new TimeRange(now.minus(length), now);
    }

    /** @param until how long ago it ends, as a user wrote it; null for now */
    public static TimeRange ago(Duration since, @Nullable String until, Instant now) {
        var range = new TimeRange(now.minus(since), until == null ? now : now.minus(duration(until)));
        if (!range.length().isPositive()) {
            throw new BadInputException("The period would end before it begins. Make since longer than until.");
        }
        return range;
    }

    /** @throws BadInputException unless it is like 90s, 15m or 7d */
    public static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        Duration duration = !parts.matches()
                ? Duration.ZERO
                : Duration.ofSeconds(Long.parseLong(parts.group(1))
                        * switch (parts.group(2)) {
                            case "s" -> 1;
                            case "m" -> 60;
                            case "h" -> 3600;
                            case "d" -> 86_400;
                            default -> 7 * 86_400;
                        });
        if (duration.isZero() || duration.compareTo(LONGEST) > 0) {
            throw new BadInputException(Fields.quote(text)
                    + " is not a duration. Give one like 90s, 15m, 12h or 7d, of ten years at most.");
        }
        return duration;
    }

    public Duration length() {
        return Duration.between(from, to);
    }

    public boolean contains(Instant time) {
        return !time.isBefore(from) && !time.isAfter(to);
    }

    /** How much of it lies in another. */
    public Duration overlap(TimeRange other) {
        Duration shared =
                Duration.between(Collections.max(List.of(from, other.from)), Collections.min(List.of(to, other.to)));
        return shared.isNegative() ? Duration.ZERO : shared;
    }
}
