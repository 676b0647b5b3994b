package dev.paddock.model.monitoring.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.Hardware;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.TargetId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlertEvaluatorTest {
    private static final List<Double> BOUNDS = List.of(0.5, 1.0, 2.0, 3.7, 5.0, 10.0);
    private static final int TICKS_A_DAY = 5760;

    private final Random random = new Random(7);
    private final AlertEvaluator evaluator = new AlertEvaluator();
    private final RecentTraffic traffic = new RecentTraffic(3.7, 1);
    private final Set<AlertRule> open = EnumSet.noneOf(AlertRule.class);
    private final List<AlertRule> fired = new ArrayList<>();
    private Instant now = Instant.parse("2026-05-04T00:00:00Z");
    private SubmissionState owner = profiled();
    private List<TimeRange> tests = List.of();

    /** One replica carries 8.6 replies a second within the budget, and takes 1.5 s at up to 5. */
    private static SubmissionState profiled() {
        var profile = new Profile(
                ProfilePlan.automatic(3.7),
                List.of(
                        new ProfilePoint(1, 1.0, 1.0, null, null, null),
                        new ProfilePoint(8, 5.3, 1.5, null, null, null),
                        new ProfilePoint(32, 8.6, 3.7, null, null, null)),
                List.of(),
                Hardware.UNKNOWN,
                List.of());
        return new SubmissionState(
                Submission.pending(SubmissionId.parse("a_v1"), TargetId.parse("prod"), Spec.BLANK, Instant.EPOCH),
                List.of(),
                null,
                null,
                null,
                profile,
                false,
                null);
    }

    private static DeploymentStatus.ReplicaStatus replica(boolean ready, String failure) {
        return new DeploymentStatus.ReplicaStatus(
                new Replica("pod", "Running", ready, 0, 1, null, null), failure, 0, null, null, null, null, null);
    }

    private MetricPoint served(double perSecond, double seconds, double errorShare) {
        long requests = (long) (15 * perSecond + random.nextDouble());
        double[] latencies = DoubleStream.generate(
                        () -> random.nextInt(100) == 0 ? 6 : seconds * (0.8 + 0.4 * random.nextDouble()))
                .limit(requests)
                .toArray();
        return MetricPoint.empty(now.getEpochSecond())
                .with(Buckets.counting(BOUNDS, DoubleStream.of(latencies)), Buckets.NONE)
                .with(Metric.SECONDS, 15)
                .with(Metric.REQUESTS, requests)
                .with(
                        Metric.ERRORS,
                        random.doubles(requests)
                                .filter(draw -> draw < errorShare)
                                .count())
                .with(
                        Metric.LATENCY_MILLIS,
                        Math.round(1000 * DoubleStream.of(latencies).sum()));
    }

    private void look(MetricPoint point, String cause, DeploymentStatus.ReplicaStatus... replicas) {
        traffic.add(List.of(point), tests);
        var status = new DeploymentStatus(now, replicas.length, List.of(replicas), "H100", cause, null, 15, null, "");
        evaluator
                .evaluate(new AlertEvaluator.Facts(status, traffic, owner, AlertSettings.DEFAULTS, false), open)
                .forEach((rule, problem) -> {
                    if (problem.isPresent()) {
                        open.add(rule);
                        fired.add(rule);
                    } else {
                        open.remove(rule);
                    }
                });
        now = now.plusSeconds(15);
    }

    private void serve(int minutes, double perSecond, double seconds, double errorShare) {
        IntStream.range(0, 4 * minutes)
                .forEach(_ -> look(served(perSecond, seconds, errorShare), null, replica(true, null)));
    }

    /** With a daily wave, rare errors and slow replies, lost scrapes and probes, a replica replaced each night, and a load test each noon. */
    @ParameterizedTest
    @ValueSource(doubles = {4, 0.01})
    void aHealthyMonthRaisesNoAlert(double peak) {
        owner = peak > 1 ? owner : null;
        for (int tick = 0; tick < 30 * TICKS_A_DAY; tick++) {
            int ofDay = tick % TICKS_A_DAY;
            if (ofDay == TICKS_A_DAY / 2) {
                tests = List.of(new TimeRange(now, now.plusSeconds(600)));
            }
            MetricPoint point = tests.stream().anyMatch(test -> test.contains(now))
                    ? served(20, 9, 0.3)
                    : served(peak * (0.55 - 0.45 * Math.cos(2 * Math.PI * ofDay / TICKS_A_DAY)), 1.1, 0.002);
            boolean lost = random.nextInt(400) == 0;
            look(
                    lost ? MetricPoint.empty(now.getEpochSecond()) : point,
                    null,
                    replica(true, lost ? "No reply within 5 s." : null),
                    replica(ofDay < 700 || ofDay > 740, null));
        }
        assertThat(fired).isEmpty();
    }

    @Test
    void errorsThatBurnTheBudgetFireOnceAndResolve() {
        serve(60, 3, 1.1, 0);
        serve(20, 3, 1.1, 0.5);
        assertThat(open).containsExactly(AlertRule.ERRORS);
        serve(40, 3, 1.1, 0);
        assertThat(open).isEmpty();
        assertThat(fired).containsExactly(AlertRule.ERRORS);
    }

    @Test
    void aFewFailuresInSparseTrafficPageNobody() {
        serve(120, 0.001, 9, 1);
        assertThat(fired).isEmpty();
    }

    @Test
    void itsOwnProfileSaysWhatIsSlowAndWhatIsBusy() {
        serve(15, 3, 2.8, 0);
        assertThat(open).containsExactly(AlertRule.SLOWER_THAN_PROFILE);
        serve(20, 8, 2.8, 0);
        assertThat(open).containsExactly(AlertRule.NEAR_CAPACITY);
        serve(30, 8, 6, 0);
        assertThat(open).contains(AlertRule.SLOW);
    }

    @Test
    void aCrashLoopFiresAtOnceAndOnlyOnceThoughItIsUpBetweenCrashes() {
        for (int tick = 0; tick < 200; tick++) {
            boolean up = tick % 20 > 14;
            look(served(1, 1, 0), up ? null : "The server is in a crash loop.", replica(true, null), replica(up, null));
            assertThat(open.isEmpty()).isEqualTo(tick < 2);
        }
        assertThat(fired).containsExactly(AlertRule.REPLICAS);
    }

    @Test
    void aWatchedServerMayTakeAQuarterOfAnHourToStart() {
        owner = null;
        IntStream.range(0, 60).forEach(_ -> look(MetricPoint.empty(0), null, replica(false, null)));
        assertThat(fired).isEmpty();
        look(MetricPoint.empty(0), null, replica(false, null));
        assertThat(fired).containsExactly(AlertRule.NOT_ANSWERING);
    }
}
