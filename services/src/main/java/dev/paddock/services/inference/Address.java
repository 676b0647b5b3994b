package dev.paddock.services.inference;

import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a server is.
 *
 * @param published the endpoint that users copy
 * @param dial where this computer sends requests, which may be a tunnel
 * @param tokenCounter loads the model's tokenizer, for a protocol that cannot count a prompt's tokens
 */
public record Address(
        String published, String dial, @Nullable Supplier<ToIntFunction<String>> tokenCounter) {
    public Address(String endpoint) {
        this(endpoint, endpoint, null);
    }
}
