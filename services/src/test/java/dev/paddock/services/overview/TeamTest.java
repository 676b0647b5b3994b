package dev.paddock.services.overview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.history.Activity;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.Services;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.history.Webhook;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TeamTest extends ServicesTest {
    private List<String> activity(String text, Activity.Who who, Integer days) {
        return fixture.services.history().activity(new Activity.Filter(text, who, days), 99).stream()
                .map(Activity::event)
                .toList();
    }

    @Test
    void theActivityJoinsSubmissionsAndSetUpAndIsFiltered() throws IOException {
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        fixture.advance(Duration.ofDays(2));
        fixture.services.tokens().create("lee", Map.of());
        fixture.advance(Duration.ofSeconds(1));
        fixture.services.actions().apply(Action.PROTECT, List.of(id), "=100% sure");

        assertThat(activity("", Activity.Who.ANYONE, null))
                .containsExactly("protected", "token created", "deployed", "pending");
        assertThat(activity("", Activity.Who.AUTOMATIC, null)).containsExactly("deployed");
        assertThat(activity("TINY tester", Activity.Who.PEOPLE, 1)).containsExactly("protected");
        var csv = new StringWriter();
        fixture.services
                .history()
                .activityCsv(new Activity.Filter("%", Activity.Who.ANYONE, null))
                .writeTo(csv);
        assertThat(csv.toString().lines())
                .containsExactly(
                        "time,actor,event,submission_id,target,reason,endpoint",
                        "2026-05-06T10:00:01Z,tester,protected,tiny_v1,local,'=100% sure,");
    }

    @Test
    void aReadOnlyTargetRefusesEveryActionAndPausesItsPolicy() {
        fixture.useCluster(Map.of());
        fixture.use(Role.SAFETY, Map.of("replies", "1"));
        fixture.startEngine();
        SubmissionId id = fixture.submitToCluster("acme/a");
        SubmissionId idle = fixture.submitToCluster("acme/b");
        fixture.followUp(id);
        fixture.settle(idle);
        fixture.act(Action.DEACTIVATE, idle);
        fixture.settle(idle);
        Services services = fixture.services;
        services.manager().save("prod", Policy.read(true, Map.of("teardown_after_days", "1")));
        services.targets().setReadOnly("prod", true, "release week");
        fixture.advance(Duration.ofDays(2));

        assertThat(Action.values()).noneMatch(action -> action.allowedOn(fixture.state(id)));
        assertThat(List.<Runnable>of(
                        () -> fixture.act(Action.TEARDOWN, id),
                        () -> fixture.submitToCluster("acme/c"),
                        () -> services.actions().scale(id, 2, ""),
                        () -> services.profiles().start(id, Map.of()),
                        () -> services.evaluations().score(List.of(id), 1, ""),
                        () -> services.loadTests().stressPlan(id),
                        () -> services.clusters().clean("prod", List.of(), "", _ -> {}),
                        () -> services.targets().remove("prod", true, ""),
                        () -> services.manager().save("prod", Policy.OFF)))
                .allSatisfy(attempt -> assertThatThrownBy(attempt::run).hasMessageContaining("read-only"));
        services.manager().enforce();
        assertThat(fixture.state(idle).leaving()).isFalse();

        services.targets().setReadOnly("prod", false, null);
        services.manager().enforce();
        assertThat(fixture.settle(idle)).isEqualTo(Status.TORNDOWN);
    }

    @Test
    void anotherComputersModelsAreNeitherRunNorWatchedNorDrawnHere() {
        Spec spec = fixture.services
                .submitter()
                .draft(Map.of("model_repo", fixture.model.toString()), null)
                .spec();
        List<SubmissionId> theirs =
                fixture.store.write(tx -> Stream.generate(() -> TestWorkspace.queue(tx, spec, "local@desk"))
                        .limit(2)
                        .toList());
        SubmissionId serving = theirs.getLast();
        fixture.store.update(tx -> {
            new RunTable(tx).cancel(new RunTable(tx).of(serving));
            new SubmissionTable(tx).setStatus(serving, Status.DEPLOYED, null, "kim", "");
        });
        fixture.startEngine();
        SubmissionId own = fixture.deploy();
        fixture.services.health().checkLocal();

        assertThat(fixture.services.unattended().among(List.of(fixture.state(theirs.getFirst()))))
                .containsExactly(theirs.getFirst());
        assertThat(fixture.state(theirs.getFirst()).openRun().orElseThrow().state())
                .isEqualTo(RunState.QUEUED);
        assertThat(fixture.state(serving).submission().notAnswering()).isFalse();
        assertThat(fixture.store.read(Models::answering)).containsExactly(own);
        assertThatThrownBy(() -> fixture.services.loadTests().stressPlan(serving))
                .hasMessageContaining("another computer");

        fixture.services.targets().setReadOnly("local@desk", true, null);
        assertThat(fixture.state(serving).readOnly()).isTrue();
        fixture.services.targets().setReadOnly("local@desk", false, null);
        fixture.services.targets().remove("local@desk", true, "");
        assertThat(theirs).allMatch(id -> fixture.state(id).submission().status() == Status.TORNDOWN);
    }

    @Test
    void closingStallsOnlyWhatNoOtherEngineCanTake() {
        fixture.useCluster(Map.of());
        SubmissionId local = fixture.submit();
        SubmissionId access = fixture.submitToCluster("acme/a");
        fixture.store.update(tx -> new EngineTable(tx)
                .announce(
                        "pod",
                        new ProcessId(ProcessId.current().host(), Integer.MAX_VALUE, "0"),
                        new EngineRole(EngineRole.Mode.ENGINE, "paddock", "local@pod", true)));
        assertThat(fixture.services.unattended().closing().submissions())
                .map(left -> left.state().id())
                .containsExactly(local);
        fixture.advance(EngineTable.LEASE_TERM);
        assertThat(fixture.services.unattended().closing().submissions())
                .map(left -> left.state().id())
                .containsExactlyInAnyOrder(local, access);
    }

    @Test
    void expiredLogLinesGiveWayToANoteAndTheRestKeepTheirNumbers() {
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        Journal journal = Journal.of(id, fixture.store, null);
        journal.info("old\n".repeat(20_000));
        long old = fixture.services.logs().logLength(id);
        fixture.advance(Duration.ofDays(8));
        journal.info("new");
        fixture.services.storage().tidy();
        assertThat(fixture.log(id)).hasSize((int) old + 1);

        fixture.services.storage().keepLogs(7);
        fixture.services.storage().tidy();
        fixture.services.storage().tidy();

        assertThat(fixture.log(id))
                .containsExactly("The log's retention has removed the first " + Units.count(old, "line"), "new");
        assertThat(fixture.services
                        .logs()
                        .log(id, new LogFilter("", false, null, null, LogLine.Level.INFO, 0, true))
                        .shown(1, 1, 9))
                .containsExactly(old, old + 1);
    }

    @Test
    void theWebhookHearsOfFailuresBlocksAndDeactivationsOnceEvenAfterARefusal() {
        var bodies = new CopyOnWriteArrayList<String>();
        try (var slack = new LoopbackServer().on("/", exchange -> {
            bodies.add(
                    Json.MAPPER.readTree(exchange.getRequestBody()).path("text").asText());
            LoopbackServer.reply(exchange, bodies.size() == 1 ? 500 : 200, "ok");
        })) {
            var webhook = new Webhook(fixture.store, slack.url());
            fixture.startEngine();
            SubmissionId id = fixture.deploy();
            fixture.services.actions().apply(Action.DEACTIVATE, List.of(id), "<!channel> s3cr3t-token");
            fixture.settle(id);
            fixture.settle(fixture.submit(Map.of("model_repo", "acme/missing")));
            target.servers.obstacle = StageException.blocked("The sign-in has expired.", "Sign in.");
            fixture.settle(fixture.submit());

            for (int i = 0; i < 3; i++) {
                webhook.deliver();
                webhook.deliver();
                fixture.advance(Duration.ofSeconds(30));
            }

            assertThat(bodies).hasSize(2);
            assertThat(bodies.getLast().lines())
                    .containsExactly(
                            "tiny_v1 on local: inactive, by tester. &lt;!channel&gt; [secret]",
                            "acme-missing_v1 on local: failed. Check failed: acme/missing does not exist.",
                            "tiny_v2 on local: blocked. " + new Problem("The sign-in has expired.", "Sign in."));
            assertThat(activity("webhook", Activity.Who.AUTOMATIC, null)).containsExactly("webhook failed");
        }
    }
}
