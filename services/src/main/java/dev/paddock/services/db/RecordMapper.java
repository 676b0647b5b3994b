package dev.paddock.services.db;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ColumnName;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * Maps a row to a record by its components' names, with Jdbi's column mappers. Jdbi's own {@code ConstructorMapper} does the same
 * through method handles, whose making slows {@code paddock list} by a fifth.
 */
final class RecordMapper implements RowMapper<Object> {
    private final Constructor<?> constructor;
    private final List<String> columns;

    RecordMapper(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        constructor.setAccessible(true);
        columns = Stream.of(components)
                .map(component ->
                        plain(Optional.ofNullable(component.getAccessor().getAnnotation(ColumnName.class))
                                .map(ColumnName::value)
                                .orElse(component.getName())))
                .toList();
    }

    @Override
    public Object map(ResultSet row, StatementContext context) throws SQLException {
        return specialize(row, context).map(row, context);
    }

    @Override
    public RowMapper<Object> specialize(ResultSet rows, StatementContext context) throws SQLException {
        var positions = new HashMap<String, Integer>();
        ResultSetMetaData meta = rows.getMetaData();
        for (int i = meta.getColumnCount(); i > 0; i--) {
            positions.put(plain(meta.getColumnLabel(i)), i);
        }
        int[] at = columns.stream()
                .mapToInt(column -> requireNonNull(positions.get(column), column))
                .toArray();
        List<ColumnMapper<?>> mappers = new ArrayList<>();
        for (Class<?> type : constructor.getParameterTypes()) {
            mappers.add(context.findColumnMapperFor(type).orElseThrow());
        }
        return (row, _) -> {
            var values = new Object[at.length];
            for (int i = 0; i < at.length; i++) {
                values[i] = mappers.get(i).map(row, at[i], context);
            }
            try {
                return constructor.newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        };
    }

    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
