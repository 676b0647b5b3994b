package dev.paddock.services.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a text file however an editor saved it: UTF-8 or UTF-16, with or without a byte order mark. */
public final class TextFiles {
    private TextFiles() {}

    /** @throws BadInputException if it is missing, too large or not text */
    public static String read(Path file, int maxBytes) {
        return read(file, maxBytes, true);
    }

    /** The same for a file that may have been cut off, even inside a character. */
    public static String readPerhapsCut(Path file, int maxBytes) {
        return read(file, maxBytes, false);
    }

    private static String read(Path file, int maxBytes, boolean whole) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new BadInputException(
                        file + " is larger than the limit of " + Units.bytes(maxBytes) + ". Is it the right file?");
            }
            var chars = CharBuffer.allocate(bytes.length);
            CoderResult result = charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), chars, whole);
            String text = chars.flip().toString();
            if (result.isError() || text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** For a file that is too long to hold. Reading throws {@link CharacterCodingException} where it is not text. */
    public static Reader reader(InputStream in) throws IOException {
        var bytes = new PushbackInputStream(in, 4);
        byte[] start = bytes.readNBytes(4);
        bytes.unread(start);
        var text =
                new PushbackReader(new InputStreamReader(bytes, charsetOf(start).newDecoder()));
        int first = text.read();
        if (first >= 0 && first != '\uFEFF') {
            text.unread(first);
        }
        return text;
    }

    public static BadInputException unreadable(Path file, IOException failure) {
        return new BadInputException(
                failure instanceof CharacterCodingException || failure instanceof CharConversionException
                        ? file
                                + " is neither UTF-8 nor UTF-16 text, or is cut off inside a character. Save it as UTF-8."
                        : "Could not read " + file + ": " + SafeFiles.reason(failure) + ".");
    }

    /** Jackson's own reader would turn a byte of another encoding into U+FFFD in silence, so it only names the charset. */
    private static Charset charsetOf(byte[] bytes) throws IOException {
        var context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false);
        // It looks for a byte order mark only in four bytes.
        byte[] start = ByteBuffer.wrap("    ".getBytes(UTF_8))
                .put(bytes, 0, Math.min(4, bytes.length))
                .array();
        return Charset.forName(new ByteSourceJsonBootstrapper(context, start, 0, start.length)
                .detectEncoding()
                .getJavaName());
    }
}
