package dev.paddock.services.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/** Reading the headers of model files, which may hold anything. */
final class Bytes {
    private Bytes() {}

    /** The next bytes, as a little-endian buffer. */
    static ByteBuffer next(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new DamagedFileException("it ends inside its header");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static JsonNode jsonObject(byte[] bytes) throws DamagedFileException {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(bytes);
        } catch (IOException e) {
            throw new DamagedFileException(
                    e instanceof JsonProcessingException mistake
                            ? "it is " + Json.mistake(mistake)
                            : "its JSON is not valid");
        }
        if (!json.isObject()) {
            throw new DamagedFileException("its JSON is not an object");
        }
        return json;
    }

    static String text(InputStream in) throws IOException {
        try {
            return TextFiles.reader(in).readAllAsString();
        } catch (CharacterCodingException e) {
            throw new DamagedFileException("it is neither UTF-8 nor UTF-16 text");
        }
    }
}
