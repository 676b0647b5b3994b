package dev.paddock.services.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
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
import java.nio.charset.StandardCharsets;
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
        var bytes = new PushbackInputStream(in, 2);
        byte[] start = bytes.readNBytes(2);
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
                failure instanceof CharacterCodingException
                        ? file + " is neither UTF-8 nor UTF-16 text. Save it as UTF-8."
                        : "Could not read " + file + ": " + SafeFiles.reason(failure) + ".");
    }

    private static Charset charsetOf(byte[] bytes) {
        int start = bytes.length < 2 ? -1 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        if (start == 0xFEFF || (start >= 0 && bytes[0] == 0)) {
            return StandardCharsets.UTF_16BE;
        }
        return start == 0xFFFE || (start >= 0 && bytes[1] == 0) ? StandardCharsets.UTF_16LE : UTF_8;
    }
}
