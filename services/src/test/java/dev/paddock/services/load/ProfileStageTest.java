package dev.paddock.services.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.io.Json;
import dev.paddock.services.submission.export.SubmissionJson;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfileStageTest extends ServicesTest {
    private static final Map<String, String> SMALL = Map.of("batch_sizes", "1,2", "requests", "2");

    private CountDownLatch holdNextReply() {
        var release = new CountDownLatch(1);
        fixture.target.model.script.add(exchange -> {
            LoopbackServer.hold(release);
            LoopbackServer.reply(exchange, 200, "{\"choices\": [{\"text\": \"hi\"}]}");
        });
        return release;
    }

    private void untilHeld() {
        TestWorkspace.eventually().until(fixture.target.model.script::isEmpty);
    }

    @Test
    void followsADeploymentAndFillsThePlatformsFields() {
        fixture.target.gpus = 2;
        fixture.target.profiling = new Profiling(true, 1e-6);
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        JsonNode json = Json.read(Json.write(SubmissionJson.of(fixture.followUp(id))), JsonNode.class);
        assertThat(json.at("/latencies/0").fieldNames())
                .toIterable()
                .containsExactly("batch_size", "throughput", "latency_mean", "latency_p50", "latency_p90");
        assertThat(json.at("/gpu_counts/H100").asInt()).isEqualTo(2);
        assertThat(json.path("throughput_3p7s").isNull())
                .as("outside the measured range")
                .isTrue();
        assertThat(fixture.events(id)).endsWith("profiled");
    }

    @Test
    void anotherEngineRepeatsNoFinishedBatchSize() {
        Engine first = fixture.startEngine();
        SubmissionId id = fixture.deploy();
        IntStream.range(0, 2).forEach(_ -> holdNextReply().countDown());
        holdNextReply();
        fixture.services.profiles().start(id, SMALL);
        untilHeld();
        first.close();
        fixture.startEngine();
        assertThat(fixture.followUp(id).measured().points())
                .map(ProfilePoint::batchSize)
                .containsExactly(1, 2);
        assertThat(fixture.log(id))
                .filteredOn(line -> line.startsWith("Batch size 1"))
                .hasSize(1);
    }

    @Test
    void aFailedProfileLeavesTheModelAndItsEarlierProfile() {
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        fixture.services.profiles().start(id, SMALL);
        Profile earlier = fixture.followUp(id).measured();
        fixture.target.model.failNext(99);
        fixture.services.profiles().start(id, SMALL);
        SubmissionState state = fixture.until(id, now -> {
            fixture.advance(Duration.ofMillis(200));
            return now.idle();
        });
        assertThat(state.serving()).isTrue();
        assertThat(state.measured()).isEqualTo(earlier).isNotNull();
        assertThat(state.failedRun().orElseThrow().problem().cause()).contains("HTTP 502");
    }

    @Test
    void noBattleDrawsAModelWhileItIsProfiled() {
        fixture.useCluster(Map.of());
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        SubmissionId other = fixture.submitToCluster("acme/other");
        fixture.settle(other);
        fixture.use(Role.BATTLES, Map.of());
        fixture.evaluator.answer = _ -> "1";
        CountDownLatch release = holdNextReply();
        fixture.services.profiles().start(id, SMALL);
        untilHeld();
        fixture.services.evaluations().judge(List.of(other), List.of(), 1);
        // The engine has looked at the queue many times before this later deployment is through.
        fixture.settle(fixture.submitToCluster("acme/third"));
        assertThat(fixture.state(other).latest(Battle.RUN).orElseThrow().state())
                .isEqualTo(RunState.QUEUED);
        release.countDown();
        assertThat(fixture.followUp(other).latest(Battle.RUN).orElseThrow().state())
                .isEqualTo(RunState.DONE);
    }

    @Test
    void warnsOfOtherTrafficOnlyWhenThereIsSome() {
        var others = new AtomicInteger();
        fixture.target.model.on(
                "/metrics", exchange -> LoopbackServer.reply(exchange, 200, "vllm:num_requests_running " + others));
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        fixture.services.profiles().start(id, SMALL);
        assertThat(fixture.followUp(id).measured().warnings()).noneMatch(warning -> warning.contains("other traffic"));
        others.set(3);
        fixture.services.profiles().start(id, SMALL);
        assertThat(fixture.followUp(id).measured().warnings()).anyMatch(warning -> warning.contains("other traffic"));
    }

    @Test
    void aGateDecidesWhetherAModelCountsAsDeployed() {
        fixture.target.gate = new Gate(Map.of(95, 1e-6), 0);
        fixture.startEngine();
        SubmissionId slow = fixture.submit();
        assertThat(fixture.settle(slow)).isEqualTo(Status.FAILED);
        assertThat(fixture.state(slow).problem().orElseThrow().toString())
                .contains("misses the gate", "p95 is", "gate_p95_s");
        fixture.target.gate = new Gate(Map.of(95, 600.0), 1);
        fixture.target.model.failNext(1);
        assertThat(fixture.services.rounds().stressRounds(fixture.deploy()))
                .singleElement()
                .extracting(StressRound::failed)
                .isEqualTo(1);
    }
}
