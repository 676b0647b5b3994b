package dev.paddock.services.records;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.run.Progress;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.TextFiles;
import dev.paddock.services.threads.Pause;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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

    private static final int ROWS_PER_REPORT = 20_000;
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{|\\[\\s*[{\\[\\]\"])");

    /** Records that can say where they are. */
    interface Source {
        /** Null at the end. */
        @Nullable
        Row next() throws IOException;

        long line();
    }

    /**
     * @param reader may throw a {@link BadInputException}, which then gets the file's name and the line
     * @throws BadInputException for whatever keeps the file from being read to its end
     */
    public void read(Consumer<Row> reader, Consumer<Progress> progress) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + " is a folder. Name the files in it.");
        }
        try (var channel = Files.newByteChannel(file);
                var text = new Guard(TextFiles.reader(Channels.newInputStream(channel)))) {
            long size = Files.size(file);
            Source source = open(new BufferedReader(text, LOOK_AHEAD));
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

    private Source open(BufferedReader text) throws IOException {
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
        if (JSON_START.matcher(head).lookingAt()) {
            return new JsonRecords(text, this);
        }
        return TableRecords.open(text, head, isHeader)
                .orElseThrow(() -> new BadInputException(
                        file + " has no header that Paddock knows. It needs " + expected + ", and it begins with "
                                + Fields.quote(head.strip().lines().findFirst().orElseThrow()) + "."));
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
