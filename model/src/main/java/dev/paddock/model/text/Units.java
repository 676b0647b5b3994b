package dev.paddock.model.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures with their units. A missing value reads as a dash, never as zero. */
public final class Units {
    public static final String MISSING = "–";

    private Units() {}

    public static String seconds(@Nullable Double seconds) {
        if (seconds == null) {
            return MISSING;
        }
        return seconds < 0.1 ? format("%.1f ms", seconds * 1000) : format("%.2f s", seconds);
    }

    public static String duration(Duration duration) {
        long millis = Math.max(0, duration.toMillis());
        long seconds = millis / 1000;
        if (seconds < 10) {
            return format("%.1f s", Math.floor(millis / 100.0) / 10);
        }
        if (seconds < 60) {
            return seconds + " s";
        }
        return seconds < 3600
                ? format("%d m %02d s", seconds / 60, seconds % 60)
                : format("%d h %02d m", seconds / 3600, seconds / 60 % 60);
    }

    public static String age(Instant then, Instant now) {
        var age = Duration.between(then, now);
        if (age.toMinutes() < 1) {
            return Math.max(0, age.toSeconds()) + " s";
        }
        if (age.toHours() < 1) {
            return age.toMinutes() + " m";
        }
        return age.toDays() < 1 ? age.toHours() + " h" : age.toDays() + " d";
    }

    public static String ago(@Nullable Instant then, Instant now) {
        return then == null ? MISSING : age(then, now) + " ago";
    }

    public static String hours(double hours) {
        return format(hours < 10 ? "%.2f" : "%,.0f", hours);
    }

    public static String bytes(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        if (bytes < 999_500) {
            return format("%.0f kB", bytes / 1e3);
        }
        return bytes < 999_500_000 ? format("%.0f MB", bytes / 1e6) : format("%.1f GB", bytes / 1e9);
    }

    /** The platform's {@code model_size}: 24B, or 135M below one billion parameters. */
    public static String parameters(long count) {
        if (count >= 999_500_000) {
            return Math.round(count / 1e9) + "B";
        }
        return count >= 999_500 ? Math.round(count / 1e6) + "M" : Math.round(count / 1e3) + "K";
    }

    public static String number(long count) {
        return format("%,d", count);
    }

    /** A share or a score, to three places. */
    public static String fraction(@Nullable Double value) {
        return value == null ? MISSING : format("%.3f", value);
    }

    /** Such as "1.96 requests/s". */
    public static String rate(@Nullable Double perSecond, String of) {
        return perSecond == null ? MISSING : (rate(perSecond) + " " + of).strip() + "/s";
    }

    /** For a column whose title has the unit. */
    public static String rate(@Nullable Double perSecond) {
        return perSecond == null ? MISSING : format(perSecond < 100 ? "%.2f" : "%,.0f", perSecond);
    }

    public static String percent(double share) {
        return format("%.1f%%", 100 * share);
    }

    /** Exactly, with no exponent and no ".0". */
    public static BigDecimal plain(double value) {
        return new BigDecimal(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
    }

    public static String count(long count, String noun) {
        return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    public static String timestamp(@Nullable Instant time, ZoneId zone) {
        return time == null
                ? MISSING
                : DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
                        .format(time.atZone(zone));
    }

    /** An enum constant as it is stored, printed and exported. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
