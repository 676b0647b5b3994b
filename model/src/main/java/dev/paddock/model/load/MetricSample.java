package dev.paddock.model.load;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One value from a server's metrics. */
public record MetricSample(String name, Map<String, String> labels, double value) {
    /** Some collectors write an underscore for the colon. */
    public static final String PREFIXES = "(?:vllm|sglang|llamacpp|paddock)[:_]";

    private static final Pattern PREFIX = Pattern.compile(PREFIXES);

    /** Without the runtime's prefix. */
    public static String bare(String name) {
        Matcher prefix = PREFIX.matcher(name);
        return prefix.lookingAt() ? name.substring(prefix.end()) : name;
    }

    public String label(String key) {
        return labels.getOrDefault(key, "");
    }
}
