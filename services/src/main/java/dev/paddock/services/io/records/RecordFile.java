package dev.paddock.services.io.records;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.PastedText;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.TextFiles;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Streams a file's records, in memory that does not grow with the file.
 *
 * @param isHeader whether these keys are those of the records that are wanted
 * @param expected those keys in words, to follow "it needs"
 */
public record RecordFile(Path file, Predicate<Set<String>> isHeader, String expected) {
    static final int MAX_RECORD_CHARS = 4_000_000;

    /** A header must begin within this many characters. */
    private static final int LOOK_AHEAD = 64_000;

    private static final int MAX_LEADING_LINES = 1000;
    private static final int ROWS_PER_REPORT = 20_000;
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{|\\[\\s*[{\\[\\]\"])");

    /** Records that can say where they are. */
    interface Source {
        /** Null at the end. */
        @Nullable
        Row next() throws IOException;

        long line();

        String keyNoun();
    }

    /**
     * @param reader may throw a {@link BadInputException}, which then gets the file's name and the line
     * @return a sentence for each kind of thing that was left out
     * @throws BadInputException for whatever keeps the file from being read to its end
     */
    public List<String> read(Consumer<Row> reader, Consumer<Progress> progress) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + " is a folder. Name the files in it.");
        }
        try (var channel = Files.newByteChannel(file);
                var text = new Guard(TextFiles.reader(Channels.newInputStream(channel)))) {
            long size = Files.size(file);
            var omissions = new Omissions();
            Source source = open(new BufferedReader(text, LOOK_AHEAD), omissions);
            try {
                long rows = 0;
                for (Row row = source.next(); row != null; row = source.next()) {
                    text.sinceRecord = 0;
                    reader.accept(row);
                    if (++rows % ROWS_PER_REPORT == 0) {
                        Pause.checkCancelled();
                        // A pipe has neither a size nor a position.
                        progress.accept(new Progress(size == 0 ? 0 : channel.position(), size, Progress.Unit.BYTES));
                    }
                }
                // With no record, no column was read, and all would be named as ignored.
                return rows == 0 ? List.of() : omissions.notes(source.keyNoun());
            } catch (BadInputException e) {
                throw new BadInputException(file + ", line " + source.line() + ": " + e.getMessage());
            }
        } catch (IOException e) {
            Pause.checkCancelled();
            throw TextFiles.unreadable(file, e);
        }
    }

    static String key(String name) {
        return Fields.normalKey(name.replace('\u00A0', ' ')).replace(' ', '_');
    }

    private Source open(BufferedReader text, Omissions omissions) throws IOException {
        text.mark(LOOK_AHEAD + 1);
        var start = CharBuffer.allocate(LOOK_AHEAD);
        for (int read = 0; read >= 0 && start.hasRemaining(); ) {
            read = text.read(start);
        }
        text.reset();
        String head = start.flip().toString();
        if (head.isBlank()) {
            throw new BadInputException(file + " is empty. It needs " + expected + ".");
        }
        List<String> lines = head.lines().limit(MAX_LEADING_LINES).toList();
        int prose = -1;
        boolean inComment = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (PastedText.isFence(line)) {
                throw refused(i, PastedText.FENCE);
            }
            Optional<CSVFormat> table = TableRecords.formatOf(lines.get(i), isHeader);
            if (table.isPresent()
                    && !line.startsWith("# ")
                    && !JSON_START.matcher(line).lookingAt()) {
                for (int above = 0; above < i; above++) {
                    passOver(
                            lines.get(above),
                            above,
                            TableRecords.fits(lines.get(above), lines.get(i), table.get()),
                            omissions);
                }
                return new TableRecords(text, i, table.get(), omissions);
            }
            if (prose < 0 && (line.equals("[") || JSON_START.matcher(line).lookingAt())) {
                IntStream.range(0, i)
                        .filter(above -> !lines.get(above).isBlank())
                        .forEach(above -> omissions.add("line", "of comment", above + 1));
                return new JsonRecords(text, this, omissions);
            }
            inComment |= line.startsWith("/*");
            prose = prose < 0 && !line.isEmpty() && !inComment && !PastedText.isComment(line) ? i : prose;
        }
        if (lines.stream().anyMatch(line -> line.strip().matches("\\[|\\{|\\[?\\{\\s*\".*"))) {
            throw refused(prose, "there is text before the JSON. Remove it");
        }
        throw new BadInputException(
                file + " has no header that Paddock knows. It needs " + expected + ", and it begins with "
                        + Fields.quote(head.strip().lines().findFirst().orElseThrow()) + ".");
    }

    private void passOver(String line, int index, boolean likeARow, Omissions omissions) {
        if (likeARow && !PastedText.isComment(line)) {
            throw refused(
                    index,
                    "there is a row above the header, as after sorting the whole file. Move the header to the top, or remove the line if it is a title");
        }
        if (!line.matches("[\\s,;|]*")) {
            omissions.add("line", "above the header", index + 1);
        }
    }

    private BadInputException refused(int index, String cause) {
        return new BadInputException(file + ", line " + (index + 1) + ": " + cause + ".");
    }

    /** Stops at what is not text, and before an unclosed quote can draw the whole file into memory. */
    private static final class Guard extends FilterReader {
        private long sinceRecord;

        Guard(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            for (int i = 0; i < count; i++) {
                if (buffer[offset + i] == 0) {
                    throw new CharacterCodingException();
                }
            }
            sinceRecord += count;
            if (sinceRecord > MAX_RECORD_CHARS) {
                throw new BadInputException("a record is longer than the limit of "
                        + Units.count(MAX_RECORD_CHARS, "character") + ". Is a quote left open?");
            }
            return count;
        }
    }
}
