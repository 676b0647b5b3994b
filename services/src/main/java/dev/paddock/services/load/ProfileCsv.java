package dev.paddock.services.load;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.io.CsvRows;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Profiles as CSV. */
public final class ProfileCsv {
    private final Writer out;
    private final boolean summary;

    /** Writes the header. */
    public ProfileCsv(Writer out, boolean summary) throws IOException {
        this.out = out;
        this.summary = summary;
        if (summary) {
            CsvRows.write(
                    out,
                    "submission_id",
                    "budget_s",
                    "throughput_at_budget",
                    "throughput_3p7s",
                    "replicas",
                    "gpus",
                    "warnings");
        } else {
            CsvRows.write(
                    out, "submission_id", "batch_size", "throughput", "latency_mean", "latency_p50", "latency_p90");
        }
    }

    /** @param id null for a server that is no submission */
    public void write(@Nullable SubmissionId id, Profile profile) throws IOException {
        if (summary) {
            CsvRows.write(
                    out,
                    id,
                    profile.plan().budgetS(),
                    profile.throughputAtBudget().orElse(null),
                    profile.throughputAt(LoadPlan.BUDGET_SECONDS).orElse(null),
                    profile.hardware().replicas(),
                    profile.hardware().describe(),
                    String.join(" ", profile.warnings()));
            return;
        }
        for (ProfilePoint point : profile.points()) {
            CsvRows.write(out, id, point.batchSize(), point.throughput(), point.mean(), point.p50(), point.p90());
        }
    }
}
