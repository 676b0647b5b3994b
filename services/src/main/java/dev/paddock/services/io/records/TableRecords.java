package dev.paddock.services.io.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.PastedText;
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

/** The rows under a header, with whichever separator makes that header. Empty rows are passed over. */
final class TableRecords implements RecordFile.Source {

    private static final List<Character> SEPARATORS = List.of(',', '\t', ';', '|');

    /** In place of a column's position, where two columns have one name. */
    private static final int AMBIGUOUS = -1;

    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final List<String> header;
    private final Map<String, Integer> columns = new HashMap<>();
    private final int titleLines;
    private final int named;
    private final Omissions omissions;
    private long line;

    /** @param above how many lines of {@code text} come before the header */
    TableRecords(BufferedReader text, int above, CSVFormat format, Omissions omissions) throws IOException {
        for (int i = 0; i < above; i++) {
            text.readLine();
        }
        this.header = keys(requireNonNull(text.readLine()), format);
        this.parser = CSVParser.parse(text, format);
        this.records = parser.iterator();
        this.titleLines = above + 1;
        this.named = filled(header.toArray(String[]::new));
        this.omissions = omissions;
        for (int i = 0; i < header.size(); i++) {
            columns.merge(header.get(i), i, (_, _) -> AMBIGUOUS);
        }
        header.subList(0, named).forEach(omissions::present);
    }

    /** The format in which a line is the header, if there is one. */
    static Optional<CSVFormat> formatOf(String line, Predicate<Set<String>> isHeader) {
        return SEPARATORS.stream()
                .map(separator -> CSVFormat.RFC4180
                        .builder()
                        .setDelimiter(separator)
                        .setIgnoreSurroundingSpaces(true)
                        .get())
                .filter(format -> isHeader.test(Set.copyOf(keys(line, format))))
                .findFirst();
    }

    /** Whether a line could be a row under this header. Under a single column, so could any title, which is then only named. */
    static boolean fits(String line, String header, CSVFormat format) {
        List<String> cells = keys(line, format);
        List<String> names = keys(header, format);
        long values = cells.stream().filter(cell -> !cell.isEmpty()).count();
        return names.size() > 1 && cells.size() == names.size() && values >= Math.min(names.size(), 3);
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
                int used = filled(cells);
                if (used == 0) {
                    continue;
                }
                if (repeatsHeader(cells)) {
                    omissions.add("line", "with the header again", line);
                    continue;
                }
                requireWhole(cells, used);
                return new Cells(cells, used);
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

    @Override
    public String keyNoun() {
        return "column";
    }

    private void requireWhole(String[] cells, int used) {
        if (used == 1 && PastedText.isFence(cells[0]) && !cells[0].contains("\n")) {
            throw new BadInputException(PastedText.FENCE + ".");
        }
        if (used <= named && cells.length >= named) {
            return;
        }
        if (PastedText.isComment(cells[0])) {
            throw new BadInputException("a table cannot hold a comment among its rows. Remove the line.");
        }
        throw new BadInputException(
                used > named
                        ? "the row has more cells than the header has names. Put text that holds the separator in double quotes."
                        : "the row has " + Units.count(cells.length, "cell") + ", and the header has " + named
                                + ". Is the file cut off? Complete the row, or remove it.");
    }

    /** How many cells there are up to the last that is not empty. */
    private static int filled(String[] cells) {
        int used = cells.length;
        while (used > 0 && cells[used - 1].isBlank()) {
            used--;
        }
        return used;
    }

    /** As where files have been joined end to end. */
    private boolean repeatsHeader(String[] cells) {
        return cells.length == header.size()
                && Math.abs(cells[0].length() - header.getFirst().length()) <= 1
                && IntStream.range(0, cells.length)
                        .allMatch(i ->
                                RecordFile.key(cells[i].replace("\uFEFF", "")).equals(header.get(i)));
    }

    private static List<String> keys(String line, CSVFormat format) {
        try (var parser = CSVParser.parse(line, format)) {
            return parser.stream()
                    .flatMap(CSVRecord::stream)
                    .map(RecordFile::key)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            // A title, or a header with another separator.
            return List.of();
        }
    }

    final class Cells extends Row {
        private final String[] cells;
        private final int used;

        private Cells(String[] cells, int used) {
            super(TableRecords.this.omissions, TableRecords.this.line);
            this.cells = cells;
            this.used = used;
        }

        @Override
        public Set<String> keys() {
            return columns.keySet();
        }

        @Override
        public String text(String key) {
            omissions.used(key);
            return peek(key);
        }

        @Override
        public String peek(String key) {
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
