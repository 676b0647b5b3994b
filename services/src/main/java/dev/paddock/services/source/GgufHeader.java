package dev.paddock.services.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.prompt.ChatTemplate;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The start of a GGUF file (version 2 or 3): typed metadata, then each tensor's shape. */
record GgufHeader(
        String architecture,
        @Nullable Integer contextTokens,
        long parameters,
        @Nullable ChatTemplate chatTemplate) {
    private static final int MAGIC = 0x46554747;
    private static final int MAX_COUNT = 10_000_000;
    private static final int MAX_DIMENSIONS = 8;
    private static final int UINT32 = 4;
    private static final int STRING = 8;
    private static final int ARRAY = 9;
    private static final int UINT64 = 10;
    /** Bytes per value, by type code. */
    private static final List<Integer> WIDTHS = List.of(1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8);

    static GgufHeader read(InputStream in) throws IOException {
        ByteBuffer start = Bytes.next(in, 2 * Integer.BYTES);
        if (start.getInt() != MAGIC || start.getInt() < 2) {
            throw new DamagedFileException("it has no GGUF header of version 2 or later");
        }
        int tensors = count(in);
        var metadata = new HashMap<String, Object>();
        for (int left = count(in); left > 0; left--) {
            metadata.put(string(in), value(in, int32(in)));
        }
        long parameters = 0;
        for (int i = 0; i < tensors; i++) {
            string(in);
            int dimensions = int32(in);
            if (dimensions < 0 || dimensions > MAX_DIMENSIONS) {
                throw new DamagedFileException("a tensor has " + dimensions + " dimensions");
            }
            // After the shape come the tensor's type and offset.
            ByteBuffer shape = Bytes.next(in, dimensions * Long.BYTES + Integer.BYTES + Long.BYTES);
            parameters += IntStream.range(0, dimensions)
                    .mapToLong(d -> shape.getLong(d * Long.BYTES))
                    .reduce(1, (a, b) -> a * b);
        }
        String architecture =
                metadata.getOrDefault("general.architecture", "unknown").toString();
        return new GgufHeader(
                architecture,
                metadata.get(architecture + ".context_length") instanceof Number n ? n.intValue() : null,
                parameters,
                chatTemplate(metadata));
    }

    private static @Nullable ChatTemplate chatTemplate(Map<String, Object> metadata) {
        var tokens = new HashMap<String, String>();
        for (String name : List.of("bos_token", "eos_token")) {
            if (metadata.get("tokenizer.ggml.tokens") instanceof List<?> vocabulary
                    && metadata.get("tokenizer.ggml." + name + "_id") instanceof Integer id
                    && id >= 0
                    && id < vocabulary.size()) {
                tokens.put(name, vocabulary.get(id).toString());
            }
        }
        return metadata.get("tokenizer.chat_template") instanceof String source
                ? new ChatTemplate(source, tokens)
                : null;
    }

    /** Texts, lists of them and unsigned integers are returned; any other value is passed over. */
    private static Object value(InputStream in, int type) throws IOException {
        if (type < 0 || type >= WIDTHS.size()) {
            throw new DamagedFileException("it has a value of the unknown type " + type);
        }
        return switch (type) {
            case STRING -> string(in);
            case UINT32 -> int32(in);
            case UINT64 -> Bytes.next(in, Long.BYTES).getLong();
            case ARRAY -> {
                int itemType = int32(in);
                if (itemType == ARRAY) {
                    throw new DamagedFileException("it has nested arrays");
                }
                var texts = new ArrayList<String>();
                for (int left = count(in); left > 0; left--) {
                    if (value(in, itemType) instanceof String text) {
                        texts.add(text);
                    }
                }
                yield texts;
            }
            default -> Bytes.next(in, WIDTHS.get(type));
        };
    }

    private static String string(InputStream in) throws IOException {
        return new String(Bytes.next(in, count(in)).array(), UTF_8);
    }

    private static int int32(InputStream in) throws IOException {
        return Bytes.next(in, Integer.BYTES).getInt();
    }

    private static int count(InputStream in) throws IOException {
        long count = Bytes.next(in, Long.BYTES).getLong();
        if (count < 0 || count > MAX_COUNT) {
            throw new DamagedFileException("its header holds an impossible length");
        }
        return (int) count;
    }
}
