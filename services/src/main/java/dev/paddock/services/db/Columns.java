package dev.paddock.services.db;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conversions between columns and values. */
public final class Columns {
    private static final int IDS_PER_QUERY = 500;

    private static final int MAX_WORDS = 16;
    private static final int MAX_WORD_LENGTH = 1000;

    private Columns() {}

    /** For {@code LIKE ? ESCAPE '!'}: one for each word that a user searches for, in lower case and taken literally. */
    public static List<String> wordPatterns(String text) {
        return Stream.of(text.toLowerCase(Locale.ROOT).split("\\s+"))
                .filter(word -> !word.isEmpty())
                .limit(MAX_WORDS)
                .map(word -> "%"
                        + word.substring(0, Math.min(word.length(), MAX_WORD_LENGTH))
                                .replaceAll("[!%_]", "!$0") + "%")
                .toList();
    }

    /** In lists that are short enough for one {@code IN (…)}. */
    public static Stream<List<String>> inBatches(List<SubmissionId> ids) {
        return ids.stream().map(SubmissionId::toString).gather(Gatherers.windowFixed(IDS_PER_QUERY));
    }

    public static @Nullable Long optionalLong(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    public static @Nullable Integer optionalInt(ResultSet row, String column) throws SQLException {
        int value = row.getInt(column);
        return row.wasNull() ? null : value;
    }

    public static @Nullable Double optionalDouble(ResultSet row, String column) throws SQLException {
        double value = row.getDouble(column);
        return row.wasNull() ? null : value;
    }

    public static Instant time(ResultSet row, String column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    public static @Nullable Instant optionalTime(ResultSet row, String column) throws SQLException {
        Long millis = optionalLong(row, column);
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    public static @Nullable Long millis(@Nullable Instant time) {
        return time == null ? null : time.toEpochMilli();
    }

    public static <T> @Nullable T optionalJson(ResultSet row, String column, Class<T> type) throws SQLException {
        String json = row.getString(column);
        return json == null ? null : Json.read(json, type);
    }

    /** Reads what {@link Units#word} wrote. */
    public static <E extends Enum<E>> E word(ResultSet row, String column, Class<E> type) throws SQLException {
        return Enum.valueOf(type, row.getString(column).toUpperCase(Locale.ROOT));
    }
}
