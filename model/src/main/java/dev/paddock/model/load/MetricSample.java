package dev.paddock.model.load;

import java.util.List;
import java.util.Map;

/** One value from a server's metrics. */
public record MetricSample(String name, Map<String, String> labels, double value) {
    private static final List<String> RUNTIMES = List.of("vllm", "sglang", "llamacpp", "paddock");

    /** As a regular expression. Some collectors write an underscore for the colon. */
    public static final String PREFIXES = "(?:" + String.join("|", RUNTIMES) + ")[:_]";

    /** Without the runtime's prefix. It is asked of every line of every scrape, so it uses no pattern. */
    public static String bare(String name) {
        for (String runtime : RUNTIMES) {
            if (name.startsWith(runtime)
                    && (name.startsWith(":", runtime.length()) || name.startsWith("_", runtime.length()))) {
                return name.substring(runtime.length() + 1);
            }
        }
        return name;
    }

    public String label(String key) {
        return labels.getOrDefault(key, "");
    }
}
