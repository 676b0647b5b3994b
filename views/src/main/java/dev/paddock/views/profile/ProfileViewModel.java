package dev.paddock.views.profile;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.latency.ProfilePoint;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.text.Units;
import java.util.List;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The profile that an imported page reports. */
public final class ProfileViewModel {
    private final ObservableValue<@Nullable Reported> page;

    public ProfileViewModel(ObservableValue<@Nullable SubmissionState> state) {
        page = state.map(shown -> shown.submission().reported());
    }

    public ObservableValue<List<ProfilePoint>> points() {
        return page.map(said -> ProfilePoint.read(said.value("latencies"))).orElse(List.of());
    }

    public ObservableValue<String> summary() {
        return page.map(said -> "Throughput at a mean latency of 3.7 s: "
                        + said.number("throughput_3p7s")
                                .map(rate -> rate + " requests/s")
                                .orElse(Units.MISSING)
                        + said.dict("gpu_counts").entrySet().stream()
                                .map(gpus -> " · " + gpus.getValue() + " × " + gpus.getKey())
                                .collect(joining()))
                .orElse("");
    }
}
