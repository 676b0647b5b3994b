package dev.paddock.services.submission;

import static dev.paddock.services.testing.TestWorkspace.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.targets.Inventory;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.monitoring.TestMonitor;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.ServicesTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharingTest extends ServicesTest {
    private FakeCluster cluster;
    private SubmissionId first;

    @BeforeEach
    void deployOne() {
        cluster = fixture.cluster;
        fixture.useCluster(Map.of("max_gpus", "3"));
        fixture.startEngine();
        first = fixture.submitToCluster("acme/chat");
        assertThat(fixture.settle(first)).isEqualTo(Status.DEPLOYED);
    }

    private SubmissionId share(double temperature) {
        return fixture.share(first, Map.of("generation_params", Map.of("temperature", temperature)));
    }

    private SubmissionId deployShared(double temperature) {
        SubmissionId id = share(temperature);
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        return id;
    }

    private void finish(Action action, SubmissionId... ids) {
        fixture.act(action, ids);
        Stream.of(ids).forEach(fixture::settle);
    }

    private int held() {
        return fixture.store.read(tx -> new GpuTable(tx).heldOn(FakeCluster.NAME));
    }

    @Test
    void versionsTakeTurnsOnOneServerWhichGoesWithTheLast() {
        cluster.model.completions.clear();
        List<SubmissionId> ids = List.of(share(0.1), share(0.2), share(0.3));
        ids.forEach(fixture::settle);

        assertThat(cluster.model.completions)
                .map(request -> request.path("temperature").asDouble())
                .containsExactly(0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3);
        assertThat(List.of(cluster.jobs.starts.get(), cluster.servers.starts.get(), held()))
                .containsOnly(1);
        assertThat(fixture.services.fleet().list())
                .singleElement()
                .extracting(DeploymentSummary::submissions)
                .isEqualTo(List.of(first, ids.get(0), ids.get(1), ids.get(2)));
        assertThat(fixture.services.actions().consequences(Action.TEARDOWN, List.of(first)))
                .contains("Keeps the server acme-chat-v1 and its GPUs, for acme-chat_v2, acme-chat_v3 and acme-chat_v4")
                .noneMatch(line -> line.matches("(Removes|Deletes).*"));

        finish(Action.TEARDOWN, first);
        assertThat(fixture.services
                        .chat()
                        .chat(ids.getFirst(), Conversation.EXAMPLE)
                        .text())
                .isNotEmpty();
        assertThat(fixture.services.clusters().orphans(FakeCluster.NAME)).isEmpty();
        assertThat(fixture.services.actions().consequences(Action.TEARDOWN, ids))
                .filteredOn(line -> line.matches("(Removes|Deletes).*"))
                .hasSize(2);

        finish(Action.TEARDOWN, ids.toArray(SubmissionId[]::new));
        assertThat(cluster.resources()).isEmpty();
        assertThat(held()).isZero();
    }

    @Test
    void anInactiveVersionKeepsTheWeightsAndLaterStartsTheServerAlone() {
        SubmissionId second = deployShared(0.5);
        finish(Action.DEACTIVATE, second);
        finish(Action.TEARDOWN, first);
        assertThat(cluster.resources()).map(Inventory.Resource::kind).containsExactly(Inventory.Resource.Type.WEIGHTS);

        finish(Action.REACTIVATE, second);
        assertThat(fixture.state(second).serving()).isTrue();
        assertThat(List.of(cluster.jobs.starts.get(), cluster.servers.starts.get(), held()))
                .containsExactly(1, 2, 1);
    }

    @Test
    void aVersionThatFailsItsOwnCheckTakesNothingFromTheOthers() {
        cluster.model.failNext(1000);
        SubmissionId second = share(0.5);
        assertThat(fixture.settle(second)).isEqualTo(Status.FAILED);
        cluster.model.script.clear();

        assertThat(fixture.state(first).submission().sharesWith()).isEmpty();
        finish(Action.RETRY, second);
        assertThat(fixture.state(first).submission().sharesWith()).containsExactly(second);
        assertThat(cluster.servers.starts).hasValue(1);
    }

    @Test
    void nobodyTakesUpAServerThatIsBeingRemoved() {
        SubmissionId second = deployShared(0.5);
        finish(Action.DEACTIVATE, second);
        cluster.servers.stuck = true;
        finish(Action.DEACTIVATE, first);

        assertThatThrownBy(() -> share(0.6)).hasMessageContaining("has no server now");
        fixture.act(Action.REACTIVATE, second);
        fixture.untilAt(second, "Check waiting");
        cluster.servers.stuck = false;
        finish(Action.RETRY, first);

        assertThat(fixture.settle(second)).isEqualTo(Status.DEPLOYED);
        assertThat(cluster.servers.starts).hasValue(2);
    }

    @Test
    void reactivatingOneRestartsAServerThatIsDownForAll() {
        SubmissionId second = deployShared(0.5);
        cluster.servers.existing.clear();
        fixture.services.health().check(first);
        assertThat(fixture.events(second)).contains("not answering");
        assertThat(fixture.services
                        .fleet()
                        .list()
                        .getFirst()
                        .alerts()
                        .getFirst()
                        .problem()
                        .cause())
                .endsWith("It serves acme-chat_v1 and acme-chat_v2.");

        finish(Action.REACTIVATE, second);
        new TestMonitor(fixture, "monitor").look();

        assertThat(fixture.state(first).submission().notAnswering()).isFalse();
        assertThat(fixture.services.fleet().list().getFirst().alerts()).isEmpty();
        assertThat(held()).isEqualTo(1);
    }

    @Test
    void aScalingIsForAllAndOutlivesTheVersionThatAskedForIt() {
        SubmissionId second = deployShared(0.5);
        fixture.store.update(tx -> {
            new DeploymentTable(tx).setReplicas(DeploymentName.createdFor(first), 3);
            LifecyclePipeline.scale(tx, new SubmissionSearch(tx).state(first), 3, "tester", "more");
            fixture.services.actions().apply(tx, Action.TEARDOWN, first, "gone");
        });
        fixture.settle(first);
        fixture.settle(second);

        assertThat(((Servers.Running) cluster.servers.observe("acme-chat-v1")).ready())
                .isEqualTo(3);
        assertThat(held()).isEqualTo(3);
    }

    @Test
    void eachHourIsDividedAmongThoseWhoUsedTheServerThen() {
        Instant start = fixture.store.now();
        fixture.advance(Duration.ofHours(1));
        SubmissionId second = deployShared(0.5);
        fixture.advance(Duration.ofHours(2));
        finish(Action.TEARDOWN, first);
        fixture.advance(Duration.ofHours(4));

        assertThat(fixture.services
                        .costs()
                        .report(new TimeRange(start, fixture.store.now()), CostRow.By.SUBMISSION)
                        .rows())
                .map(row -> row.name() + " " + Math.round(100 * row.gpuHours()))
                .containsExactly(second + " 500", first + " 200");
    }

    @Test
    void aMeasurementGivesWayToANewVersionsCheckAndThenGoesOn() {
        var reached = new CountDownLatch(1);
        cluster.model.script.add(_ -> reached.countDown());
        fixture.services.loadTests().measureMore(List.of(new Side.Choice(first, null)));
        eventually().until(() -> reached.getCount() == 0);

        deployShared(0.5);
        fixture.followUp(first);

        List<Double> sent = cluster.model.completions.stream()
                .map(request -> request.path("temperature").asDouble())
                .toList();
        assertThat(sent.subList(sent.indexOf(0.5), sent.size()))
                .startsWith(0.5, 0.5, 0.5)
                .hasSize(103);
    }

    @ParameterizedTest
    @CsvSource({
        "quantization, q4, Changing quantization takes another server",
        "serving.gpus, 2, Changing serving.gpus",
        "generation_params.max_input_tokens, 1025, has a context of 1088 tokens"
    })
    void whatNeedsAnotherServerIsRefusedByCause(String path, String value, String cause) {
        assertThatThrownBy(() -> fixture.share(first, Documents.at(path, value)))
                .hasMessageContaining(cause);
        assertThat(fixture.services.submissions().listing(SubmissionQuery.ALL)).hasSize(1);
    }
}
