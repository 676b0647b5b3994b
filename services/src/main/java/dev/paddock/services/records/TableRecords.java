package dev.paddock.services.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.paddock.model.problem.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows under a header, with whichever separator makes that header. Titles and empty rows are passed over. */
final class TableRecords implements RecordFile.Source {
    private static final int MAX_TITLE_LINES = 50;
    private static final List<Character> SEPARATORS = List.of(',', '\t', ';', '|');

    /** In place of a column's position, where two columns have one name. */
    private static final int AMBIGUOUS = -1;

    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final List<String> header;
    private final Map<String, Integer> columns = new HashMap<>();
    private final int titleLines;
    private long line;

    private TableRecords(CSVParser parser, List<String> header, int titleLines) {
        this.parser = parser;
        this.records = parser.iterator();
        this.header = header;
        this.titleLines = titleLines;
        for (int i = 0; i < header.size(); i++) {
            columns.merge(header.get(i), i, (_, _) -> AMBIGUOUS);
        }
    }

    /** @param head the beginning of {@code text}, which has not been consumed */
    static Optional<RecordFile.Source> open(BufferedReader text, String head, Predicate<Set<String>> isHeader)
            throws IOException {
        int passed = 0;
        for (String line : head.lines().limit(MAX_TITLE_LINES).toList()) {
            text.readLine();
            passed++;
            for (char separator : SEPARATORS) {
                CSVFormat format = CSVFormat.RFC4180
                        .builder()
                        .setDelimiter(separator)
                        .setIgnoreSurroundingSpaces(true)
                        .get();
                List<String> keys = keys(line, format);
                if (isHeader.test(Set.copyOf(keys))) {
                    return Optional.of(new TableRecords(CSVParser.parse(text, format), keys, passed));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            while (true) {
                line = titleLines + parser.getCurrentLineNumber() + 1;
                if (!records.hasNext()) {
                    return null;
                }
                String[] cells = records.next().values();
                int used = cells.length;
                while (used > 0 && cells[used - 1].isBlank()) {
                    used--;
                }
                if (used > header.size() || (used > 0 && header.get(used - 1).isEmpty() && used == header.size())) {
                    throw new BadInputException(
                            "the row has more cells than the header has names. Put text that holds the separator in double quotes.");
                }
                if (used > 0 && !repeatsHeader(cells)) {
                    return new Cells(cells, used);
                }
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new BadInputException(
                        "a quote is left open, or text follows a closing quote. Write a quote inside a quoted cell twice.");
            }
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public long line() {
        return line;
    }

    /** As where files have been joined end to end. */
    private boolean repeatsHeader(String[] cells) {
        return cells.length == header.size()
                && Math.abs(cells[0].length() - header.getFirst().length()) <= 1
                && IntStream.range(0, cells.length)
                        .allMatch(i ->
                                RecordFile.key(cells[i].replace("\uFEFF", "")).equals(header.get(i)));
    }

    private static List<String> keys(String line, CSVFormat format) throws IOException {
        try (var parser = CSVParser.parse(line, format)) {
            return parser.stream()
                    .flatMap(CSVRecord::stream)
                    .map(RecordFile::key)
                    .toList();
        } catch (UncheckedIOException e) {
            // A title, or a header with another separator.
            return List.of();
        }
    }

    private final class Cells implements Row {
        private final String[] cells;
        private final int used;

        Cells(String[] cells, int used) {
            this.cells = cells;
            this.used = used;
        }

        @Override
        public Set<String> keys() {
            return columns.keySet();
        }

        @Override
        public String text(String key) {
            int column = columns.getOrDefault(key, used);
            if (column == AMBIGUOUS) {
                throw new BadInputException("two columns are named " + key + ". Rename or remove one.");
            }
            return column < used ? cells[column].strip().replace("\r\n", "\n") : "";
        }

        @Override
        public JsonNode json(String key) {
            return TextNode.valueOf(text(key));
        }

        @Override
        public String content() {
            return String.join("\0", Arrays.asList(cells).subList(0, used)).replace("\r\n", "\n");
        }
    }
}
