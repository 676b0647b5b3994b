package dev.paddock.model.sizing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a model needs as its spec stands, and what other quantizations would change.
 *
 * @param others by quantization; empty for a model that comes quantized
 * @param assumed whether the GPUs are an assumption, because neither the target nor the user named any
 */
public record SizeReport(String architecture, Sizing sizing, Map<String, Sizing> others, boolean assumed) {
    /** For people. */
    public List<String> lines() {
        var lines = new ArrayList<String>();
        lines.add(sizing.describe());
        Optional.ofNullable(sizing.warning()).ifPresent(lines::add);
        others.forEach(
                (quantization, other) -> lines.add("With quantization " + quantization + ": " + other.describe()));
        if (assumed) {
            lines.add("The target names no GPUs, so these figures assume GPUs of " + sizing.gpuMemoryGb() + " GB.");
        }
        return lines;
    }
}
