package dev.paddock.services.runtime;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Puts a target's latency budget among vLLM's buckets, which have no bound between 2.5 and 5 s. */
final class VllmBuckets {
    private static final String FLAG = "--custom-histogram-buckets";
    private static final Pattern VERSION = Pattern.compile(":v?(\\d{1,4})\\.(\\d{1,4})\\.\\d");

    /** The first that is known to take the flag. One that does not exits on it. */
    private static final int SINCE_MINOR = 32;

    /** Its own, so that pods with and without the flag can be added up. */
    private static final List<Double> STANDARD = DoubleStream.of(
                    0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 5, 10, 15, 20, 30, 40, 50, 60, 120, 240, 480, 960, 1920, 7680)
            .boxed()
            .toList();

    private VllmBuckets() {}

    static List<String> arguments(ClusterSettings settings) {
        Matcher version = VERSION.matcher(settings.text(TargetField.VLLM_IMAGE));
        boolean wanted = settings.is(TargetField.BUDGET_BUCKET, "auto")
                ? version.find()
                        && Integer.parseInt(version.group(1)) == 0
                        && Integer.parseInt(version.group(2)) >= SINCE_MINOR
                : settings.is(TargetField.BUDGET_BUCKET, "yes");
        if (!wanted || settings.text(TargetField.SERVER_ARGS).contains(FLAG)) {
            return List.of();
        }
        var bounds = new TreeSet<>(STANDARD);
        bounds.add(Double.valueOf(settings.text(TargetField.BUDGET_S)));
        return List.of(FLAG, Json.write(Map.of("request_latency", bounds)));
    }
}
