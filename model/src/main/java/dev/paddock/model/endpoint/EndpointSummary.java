package dev.paddock.model.endpoint;

import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An endpoint with how its members are doing now. */
public record EndpointSummary(Endpoint endpoint, List<MemberSummary> members) {
    public static final Duration RECENT = Duration.ofMinutes(2);

    public static final List<String> COLUMNS = List.of("Endpoint", "Served by", "Req/s", "p95", "Errors");

    /** In a word or two. */
    public String state() {
        if (remark().isPresent()) {
            return outage() ? "down" : down().isEmpty() ? "not in force" : "degraded";
        }
        return endpoint.openRollout()
                .map(open -> open.state() == Rollout.State.RUNNING ? "rolling out" : "undecided")
                .orElse("serving");
    }

    /** For people, under {@link #COLUMNS}. */
    public List<String> cells() {
        return List.of(
                endpoint.name().value(),
                endpoint.describeTraffic(),
                Units.rate(perSecond()),
                total().describeLatency(0.95),
                Optional.ofNullable(total().errorRatio()).map(Units::percent).orElse(Units.MISSING));
    }

    /**
     * @param share of the endpoint's traffic that it is meant to get
     * @param traffic of the last {@link #RECENT}
     * @param perSecond null with no request
     */
    public record MemberSummary(
            Member place,
            SubmissionState state,
            double share,
            Traffic traffic,
            @Nullable Double perSecond) {
        public static final List<String> COLUMNS = List.of("Version", "Role", "Share", "Req/s", "p50", "p95", "Errors");

        public boolean answering() {
            return state.serving() && !state.submission().notAnswering();
        }

        /** For people, under {@link #COLUMNS}. */
        public List<String> cells(Instant now) {
            return List.of(
                    place.submission().toString(),
                    Units.word(place.role())
                            + (place.warmUntil() == null ? "" : " for " + Units.age(now, place.warmUntil())),
                    place.role().takesTraffic() ? Units.percent(share) : Units.MISSING,
                    Units.rate(perSecond),
                    traffic.describeLatency(0.5),
                    traffic.describeLatency(0.95),
                    Optional.ofNullable(traffic.errorRatio())
                            .map(Units::percent)
                            .orElse(Units.MISSING));
        }
    }

    /** Of all members together. */
    public Traffic total() {
        return members.stream().map(MemberSummary::traffic).reduce(Traffic.NONE, Traffic::plus);
    }

    public @Nullable Double perSecond() {
        return members.stream()
                .map(MemberSummary::perSecond)
                .filter(Objects::nonNull)
                .reduce(Double::sum)
                .orElse(null);
    }

    /** Those that are meant to take traffic, and cannot. */
    public List<SubmissionId> down() {
        return members.stream()
                .filter(member -> member.place().role().takesTraffic() && !member.answering())
                .map(member -> member.place().submission())
                .toList();
    }

    public boolean outage() {
        return down().size() == endpoint.traffic().size();
    }

    /** Whether any of its members is on such a target. */
    public boolean isOn(Predicate<String> target) {
        return members.stream()
                .anyMatch(member -> target.test(member.state().submission().target()));
    }

    /** What a reader must know first, if anything. */
    public Optional<String> remark() {
        return Optional.of(down())
                .filter(down -> !down.isEmpty())
                .map(down -> outage()
                        ? "None of its members is answering."
                        : "Not answering, and passed over: " + Sentences.list(down) + ".")
                .or(() -> Optional.ofNullable(endpoint.gateway())
                        .map(Gateway::problem)
                        .map(Problem::toString));
    }

    /** Whether a rollback would have somewhere to go. */
    public boolean canRollBack() {
        return endpoint.openRollout().isPresent()
                || members.stream()
                        .anyMatch(member -> member.place().role() == Member.Role.STANDBY && member.answering());
    }
}
