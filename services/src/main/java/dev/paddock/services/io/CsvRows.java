package dev.paddock.services.io;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** RFC 4180 rows: full precision, the same in every locale, and no cell that runs as a formula. */
public final class CsvRows {
    private static final Pattern FORMULA = Pattern.compile("^(\\s*[=+\\-@]|[\\t\\r])");

    private CsvRows() {}

    public static void write(Writer out, @Nullable Object... cells) throws IOException {
        CSVFormat.RFC4180.printRecord(
                out, Arrays.stream(cells).map(CsvRows::cell).toArray());
    }

    private static String cell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case Double number -> BigDecimal.valueOf(number).toPlainString();
            default -> FORMULA.matcher(value.toString()).find() ? "'" + value : value.toString();
        };
    }
}
