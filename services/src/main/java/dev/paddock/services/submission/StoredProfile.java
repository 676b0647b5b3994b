package dev.paddock.services.submission;

import dev.paddock.model.load.Hardware;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.services.db.JsonColumn;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Profile}. Its keys are released, and never change. */
record StoredProfile(
        StoredProfilePlan plan,
        List<StoredProfilePoint> points,
        List<Integer> refused,
        StoredHardware hardware,
        List<String> warnings) {
    static final JsonColumn<Profile> COLUMN =
            new JsonColumn<>("profile", StoredProfile.class, StoredProfile::of, StoredProfile::value);

    static StoredProfile of(Profile value) {
        return new StoredProfile(
                StoredProfilePlan.of(value.plan()),
                value.points().stream().map(StoredProfilePoint::of).toList(),
                value.refused(),
                StoredHardware.of(value.hardware()),
                value.warnings());
    }

    Profile value() {
        return new Profile(
                plan.value(),
                points.stream().map(StoredProfilePoint::value).toList(),
                refused,
                hardware.value(),
                warnings);
    }

    record StoredProfilePlan(
            List<Integer> batchSizes, @Nullable Integer requests, double budgetS) {
        static StoredProfilePlan of(ProfilePlan value) {
            return new StoredProfilePlan(value.batchSizes(), value.requests(), value.budgetS());
        }

        ProfilePlan value() {
            return new ProfilePlan(batchSizes, requests, budgetS);
        }
    }

    record StoredProfilePoint(
            int batchSize,
            @Nullable Double throughput,
            @Nullable Double mean,
            @Nullable Double p50,
            @Nullable Double p90,
            @Nullable Double meanError) {
        static StoredProfilePoint of(ProfilePoint value) {
            return new StoredProfilePoint(
                    value.batchSize(), value.throughput(), value.mean(), value.p50(), value.p90(), value.meanError());
        }

        ProfilePoint value() {
            return new ProfilePoint(batchSize, throughput, mean, p50, p90, meanError);
        }
    }

    record StoredHardware(Map<String, Integer> gpuCounts, int replicas) {
        static StoredHardware of(Hardware value) {
            return new StoredHardware(value.gpuCounts(), value.replicas());
        }

        Hardware value() {
            return new Hardware(gpuCounts, replicas);
        }
    }
}
