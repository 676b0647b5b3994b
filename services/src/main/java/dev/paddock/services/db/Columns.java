package dev.paddock.services.db;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.lang.reflect.Type;
import java.sql.Types;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.ArgumentFactory;
import org.jdbi.v3.core.argument.ObjectArgument;
import org.jdbi.v3.core.generic.GenericTypes;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jspecify.annotations.Nullable;

/** Conversions between columns and values. */
public final class Columns {
    private static final int IDS_PER_QUERY = 500;

    private static final int MAX_WORDS = 16;
    private static final int MAX_WORD_LENGTH = 1000;

    private Columns() {}

    /** Times are milliseconds since 1970, enums are words in lower case, and subjects are their names. */
    static Jdbi configure(Jdbi jdbi) {
        var text = new SqlText();
        return jdbi.setTemplateEngine(text)
                .setSqlParser(text)
                .registerArgument((ArgumentFactory.Preparable) (type, _) -> argument(GenericTypes.getErasedType(type)))
                .registerColumnMapper((ColumnMapperFactory) (type, _) -> Optional.ofNullable(mapper(type)))
                .registerRowMapper((RowMapperFactory) (type, _) ->
                        type instanceof Class<?> row && row.isRecord() && !Subject.class.isAssignableFrom(row)
                                ? Optional.of(new RecordMapper(row))
                                : Optional.empty());
    }

    /** In lists that are short enough for one {@code IN (…)}. */
    public static <T> Stream<List<T>> inBatches(Collection<T> values) {
        return values.stream().gather(Gatherers.windowFixed(IDS_PER_QUERY));
    }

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

    private static Optional<Function<Object, Argument>> argument(Class<?> type) {
        if (type == Instant.class) {
            return Optional.of(
                    time -> ObjectArgument.of(time == null ? null : ((Instant) time).toEpochMilli(), Types.BIGINT));
        }
        return Optional.<Function<Object, Argument>>of(value -> ObjectArgument.of(
                        value instanceof Enum<?> constant ? Units.word(constant) : Objects.toString(value, null),
                        Types.VARCHAR))
                .filter(_ -> Enum.class.isAssignableFrom(type)
                        || Subject.class.isAssignableFrom(type)
                        || type == RunKind.class);
    }

    private static @Nullable ColumnMapper<?> mapper(Type type) {
        if (type.equals(Instant.class)) {
            return (row, column, _) -> {
                long millis = row.getLong(column);
                return row.wasNull() ? null : Instant.ofEpochMilli(millis);
            };
        } else if (type.equals(SubmissionId.class)) {
            return fromText(SubmissionId::parse);
        } else if (type.equals(DeploymentName.class)) {
            return fromText(DeploymentName::new);
        } else if (type.equals(Subject.class)) {
            return fromText(Subject::ofKey);
        } else if (type instanceof Class<?> constants && constants.isEnum()) {
            Map<String, Object> byWord = Stream.of(constants.getEnumConstants())
                    .collect(Collectors.toMap(constant -> Units.word((Enum<?>) constant), constant -> constant));
            return fromText(word -> requireNonNull(byWord.get(word), word));
        }
        return null;
    }

    private static ColumnMapper<?> fromText(Function<String, Object> parse) {
        return (row, column, _) ->
                Optional.ofNullable(row.getString(column)).map(parse).orElse(null);
    }
}
