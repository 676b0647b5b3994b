package dev.paddock.services.inference;

import dev.paddock.model.load.MetricSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.skywalking.oap.server.library.util.prometheus.parser.sample.TextSample;

/** Reads Prometheus's text format. */
public final class MetricsText {
    private MetricsText() {}

    /**
     * A line that cannot be read is as good as absent, so that one odd series hides no other.
     *
     * @param wanted {@link MetricSample#bare bare} names; most lines have others, and are not taken apart
     */
    public static List<MetricSample> parse(String text, Set<String> wanted) {
        var samples = new ArrayList<MetricSample>();
        text.lines()
                .filter(line -> !line.startsWith("#") && wanted.contains(MetricSample.bare(nameOf(line))))
                .forEach(line -> {
                    try {
                        TextSample sample = TextSample.parse(line);
                        double value = Double.parseDouble(sample.getValue());
                        if (Double.isFinite(value)) {
                            samples.add(new MetricSample(sample.getName(), sample.getLabels(), value));
                        }
                    } catch (IllegalStateException | IllegalArgumentException _) {
                        // See above.
                    }
                });
        return samples;
    }

    private static String nameOf(String line) {
        int end = 0;
        while (end < line.length() && line.charAt(end) != '{' && line.charAt(end) > ' ') {
            end++;
        }
        return line.substring(0, end);
    }
}
