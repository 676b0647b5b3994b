package dev.paddock.model.sizing;

import dev.paddock.model.text.Units;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A server's key-value cache in tokens, as it was estimated and as it turned out. Either may be unknown.
 *
 * @param tokens what the server itself reported after its start
 */
public record CacheSize(
        @Nullable Long estimateLow,
        @Nullable Long estimateHigh,
        @Nullable Long tokens) {
    public static final CacheSize UNKNOWN = new CacheSize(null, null, null);

    /** The bare name of the metric in whose labels vLLM reports it. */
    public static final String METRIC = "cache_config_info";

    /** Older versions report only blocks. */
    public static Optional<Long> reportedIn(Map<String, String> labels) {
        Function<String, Optional<Long>> number = key -> Optional.ofNullable(labels.get(key))
                .filter(text -> text.matches("[1-9]\\d{0,8}"))
                .map(Long::valueOf);
        return number.apply("kv_cache_size_tokens")
                .or(() -> number.apply("num_gpu_blocks")
                        .flatMap(blocks -> number.apply("block_size").map(size -> blocks * size)));
    }

    /** Empty if nothing is known. */
    public Optional<String> describe() {
        Optional<String> estimate = estimateLow == null || estimateHigh == null
                ? Optional.empty()
                : Optional.of("estimated at " + Units.number(estimateLow) + " to " + Units.number(estimateHigh));
        return tokens == null
                ? estimate.map(text -> text + " tokens")
                : Optional.of(Units.number(tokens) + " tokens"
                        + estimate.map(", "::concat).orElse(""));
    }
}
