package dev.paddock.services.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.Traffic;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Membership;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.endpoint.records.TrafficTable;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointsTest extends ServicesTest {
    private static final EndpointName CHAT = new EndpointName("chat");

    private Endpoints endpoints;
    private SubmissionId first;
    private SubmissionId second;

    @BeforeEach
    void deployTwo() {
        endpoints = fixture.services.endpoints();
        fixture.useCluster(Map.of("gateway", "internal"));
        fixture.startEngine();
        first = fixture.submitToCluster("acme/chat");
        second = fixture.submitToCluster("acme/chat");
        Stream.of(first, second).forEach(fixture::settle);
    }

    private void create(Endpoints.Route route, SubmissionId... members) {
        endpoints.create(CHAT, Stream.of(members).map(id -> new Member(id, 100)).toList(), false, route, "");
    }

    private void rollOut(Map<String, String> plan) {
        endpoints.rollOut(CHAT, second, RolloutPlan.read(plan), "");
    }

    private Endpoint chat() {
        return endpoints.get(CHAT).endpoint();
    }

    /** Each look is by another instance, as after an engine's death. */
    private void serve(int seconds, long candidateMillis, int candidateErrors) {
        for (int i = 0; i < seconds && chat().openRollout().isPresent(); i++) {
            fixture.advance(Duration.ofSeconds(1));
            fixture.store.update(tx -> {
                new TrafficTable(tx).add(CHAT, first, new Traffic(100, 0, 100 * 50_000, Buckets.NONE));
                new TrafficTable(tx)
                        .add(
                                CHAT,
                                second,
                                new Traffic(
                                        100,
                                        candidateErrors,
                                        (100 - candidateErrors) * 1000L * candidateMillis,
                                        Buckets.NONE));
            });
            fixture.otherServices().rollouts().advance();
        }
    }

    @Test
    void anEqualVersionStepsUpIsPromotedAndTheOldOneGoesOnceItsTimeIsUp() {
        create(Endpoints.Route.ENGINE, first);
        rollOut(Map.of("step_time", "12s"));
        assertThat(chat().traffic()).map(Member::weight).containsExactly(90, 10);

        serve(30, 50, 0);
        assertThat(endpoints.history(CHAT))
                .map(HistoryEntry::event)
                .containsExactly("endpoint created", "rollout started", "rollout stepped", "promoted");
        assertThat(endpoints.history(CHAT).getLast().reason())
                .contains("Served by acme-chat_v2.", "Latency not worse", "0 of 1,100 requests failed");
        assertThat(fixture.state(first).endpoints()).map(Membership::toString).containsExactly("chat (standby)");

        fixture.advance(Duration.ofMinutes(61));
        fixture.services.rollouts().advance();
        assertThat(fixture.settle(first)).isEqualTo(Status.INACTIVE);
        assertThatThrownBy(() -> endpoints.rollBack(CHAT, ""))
                .hasMessageContaining("no earlier version that is still warm");
    }

    @ParameterizedTest
    @CsvSource({"70, 0, worse by more than the margin in latency", "50, 20, over the limit of 10"})
    void aWorseVersionIsRolledBackAndStaysDeployed(long millis, int errors, String why) {
        create(Endpoints.Route.ENGINE, first);
        rollOut(Map.of("step_time", "12s"));

        serve(30, millis, errors);

        assertThat(chat().places()).containsExactly(new Member(first, 100));
        assertThat(chat().rollout().describe()).contains("was rolled back", why);
        assertThat(fixture.state(second).serving()).isTrue();
    }

    @Test
    void aPromotionCanBeUndoneWhileTheOldVersionIsWarm() {
        create(Endpoints.Route.ENGINE, first);
        rollOut(Map.of());
        assertThatThrownBy(() -> endpoints.set(CHAT, List.of(new Member(second, 1)), null, ""))
                .hasMessageContaining("Promote it or roll it back first");
        endpoints.promote(CHAT, "");

        endpoints.rollBack(CHAT, "users complain");

        assertThat(chat().places()).containsExactly(new Member(first, 100));
        assertThat(endpoints.history(CHAT).getLast())
                .matches(entry -> entry.actor().equals(TestWorkspace.USER)
                        && entry.reason().contains("users complain"));
    }

    @Test
    void theJudgeIsAskedUntilPreferenceIsClear() {
        fixture.use(Role.BATTLES, Map.of());
        fixture.evaluator.answer = _ -> "tie";
        create(Endpoints.Route.ENGINE, first);
        rollOut(Map.of("steps", "50", "step_time", "12s", "preference", "judge", "preference_margin", "150"));

        serve(2, 50, 0);
        fixture.followUp(second);
        serve(20, 50, 0);

        assertThat(chat().rollout().state())
                .as(chat().rollout().evidence().inFull())
                .isEqualTo(Rollout.State.PROMOTED);
        assertThat(chat().rollout().evidence().inFull()).contains("Preference not worse", "model-judged battles");
    }

    @Test
    void theLastMemberCannotBeRemovedByAnyoneAndOthersLeaveFirst() {
        create(Endpoints.Route.ENGINE, first, second);
        assertThatThrownBy(() -> fixture.services.actions().consequences(Action.TEARDOWN, List.of(first, second)))
                .hasMessageContaining("last member");
        assertThatThrownBy(() -> fixture.act(Action.TEARDOWN, first, second)).hasMessageContaining("last member");
        assertThat(chat().places()).hasSize(2);

        fixture.importCounts("best," + first + ",900,100", "best," + second + ",950,50");
        Policy policy = Policy.read(true, Map.of("floor", "2000", "min_battles", "1"));
        assertThat(fixture.services.manager().preview(FakeCluster.NAME, policy))
                .map(Finding::spared)
                .containsExactly(null, "the last member of the endpoint chat");

        fixture.act(Action.DEACTIVATE, first);
        assertThat(chat().describeTraffic()).isEqualTo("acme-chat_v2");
        assertThatThrownBy(() -> fixture.act(Action.DEACTIVATE, second)).hasMessageContaining("last member");
    }

    @Test
    void aCandidateIsNoReasonToLetTheLastMemberGoAndItsOwnRemovalEndsTheRollout() {
        create(Endpoints.Route.ENGINE, first);
        rollOut(Map.of());
        assertThatThrownBy(() -> fixture.act(Action.TEARDOWN, first)).hasMessageContaining("last member");

        fixture.act(Action.TEARDOWN, second);

        assertThat(chat().rollout().state()).isEqualTo(Rollout.State.ROLLED_BACK);
    }

    @Test
    void aReplacementTakesItsPredecessorsWeight() {
        endpoints.create(CHAT, List.of(new Member(first, 7)), false, Endpoints.Route.ENGINE, "");
        Submission previous = fixture.state(first).submission();

        SubmissionId third = fixture.resubmit(previous, previous.spec().toDocument(), FakeCluster.NAME, true);
        fixture.settle(third);

        assertThat(chat().places()).containsExactly(new Member(third, 7));
        assertThat(fixture.settle(first)).isEqualTo(Status.INACTIVE);
    }

    @Test
    void aGatewaysMemberKeepsItsServerUntilTheRouteHasLetGo() {
        create(Endpoints.Route.GATEWAY, first, second);
        assertThat(fixture.cluster.routes.get("chat")).isEqualTo(Map.of("acme-chat-v1", 100, "acme-chat-v2", 100));

        fixture.act(Action.TEARDOWN, first);
        fixture.untilAt(first, "Release waiting");
        assertThat(endpoints.get(CHAT).state()).isEqualTo("not in force");
        fixture.services.gateways().syncAll();
        assertThat(fixture.cluster.routes.get("chat")).containsOnlyKeys("acme-chat-v2");
        assertThat(fixture.cluster.servers.existing).containsKey("acme-chat-v1");

        fixture.advance(Duration.ofSeconds(5));
        fixture.services.gateways().syncAll();
        assertThat(fixture.settle(first)).isEqualTo(Status.TORNDOWN);

        assertThat(endpoints.remove(CHAT, "")).isEmpty();
        assertThat(fixture.cluster.routes).isEmpty();
    }

    @Test
    void aGatewayRefusesWhatItCouldNotTellApartOrReach() {
        SubmissionId twin = fixture.share(first, Map.of());
        fixture.settle(twin);
        SubmissionId local = fixture.deploy();

        assertThatThrownBy(() -> create(Endpoints.Route.GATEWAY, first, twin))
                .hasMessageContaining("could not tell them apart");
        assertThatThrownBy(() -> create(Endpoints.Route.GATEWAY, first, local))
                .hasMessageContaining("reaches only its own namespace");
        assertThatThrownBy(() -> create(Endpoints.Route.PUBLIC_GATEWAY, first)).hasMessageContaining("public_gateway");
        assertThat(endpoints.list()).isEmpty();
    }
}
