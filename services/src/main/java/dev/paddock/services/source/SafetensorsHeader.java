package dev.paddock.services.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;

/** The start of a safetensors file: a length, then JSON that gives each tensor's shape and place. */
final class SafetensorsHeader {
    private static final long MAX_BYTES = 100_000_000;

    private SafetensorsHeader() {}

    static long parameters(InputStream in, long fileSize) throws IOException {
        long length = Bytes.next(in, Long.BYTES).getLong();
        if (length < 2 || length > Math.min(MAX_BYTES, fileSize)) {
            throw new DamagedFileException("it has no safetensors header");
        }
        long parameters = 0;
        for (var tensor : Bytes.jsonObject(Bytes.next(in, (int) length).array()).properties()) {
            if (tensor.getValue().path("data_offsets").path(1).asLong() > fileSize - Long.BYTES - length) {
                throw new DamagedFileException("it is shorter than its header says");
            }
            // Older GPT-2 checkpoints also save their attention masks, which are not parameters.
            if (tensor.getValue().has("shape") && !tensor.getKey().matches(".*\\.attn\\.(masked_)?bias")) {
                parameters += tensor.getValue()
                        .path("shape")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .reduce(1, (a, b) -> a * b);
            }
        }
        return parameters;
    }
}
