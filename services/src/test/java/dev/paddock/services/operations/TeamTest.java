package dev.paddock.services.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.evaluator.Role;
import dev.paddock.model.log.LogFilter;
import dev.paddock.model.log.LogLine;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Action;
import dev.paddock.model.run.RunKind;
import dev.paddock.model.run.RunState;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.team.Activity;
import dev.paddock.model.team.Duty;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import dev.paddock.services.process.ProcessId;
import dev.paddock.services.serving.Models;
import dev.paddock.services.store.EngineTable;
import dev.paddock.services.store.Journal;
import dev.paddock.services.testing.BenchTest;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.webhook.Webhook;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TeamTest extends BenchTest {
    private List<String> activity(String text, Activity.Who who, Integer days) {
        return bench.operations.team().activity(new Activity.Filter(text, who, days), 99).stream()
                .map(Activity::event)
                .toList();
    }

    @Test
    void theActivityJoinsSubmissionsAndSetUpAndIsFiltered() throws IOException {
        bench.startEngine();
        SubmissionId id = bench.deploy();
        bench.advance(Duration.ofDays(2));
        bench.operations.tokens().create("lee", Map.of());
        bench.advance(Duration.ofSeconds(1));
        bench.operations.actions().apply(Action.PROTECT, List.of(id), "=100% sure");

        assertThat(activity("", Activity.Who.ANYONE, null))
                .containsExactly("protected", "token created", "deployed", "pending");
        assertThat(activity("", Activity.Who.AUTOMATIC, null)).containsExactly("deployed");
        assertThat(activity("TINY tester", Activity.Who.PEOPLE, 1)).containsExactly("protected");
        var csv = new StringWriter();
        bench.operations
                .team()
                .activityCsv(new Activity.Filter("%", Activity.Who.ANYONE, null))
                .writeTo(csv);
        assertThat(csv.toString().lines())
                .containsExactly(
                        "time,actor,event,submission_id,target,reason",
                        "2026-05-06T10:00:01Z,tester,protected,tiny_v1,local,'=100% sure");
    }

    @Test
    void aReadOnlyTargetRefusesEveryActionAndPausesItsPolicy() {
        bench.useCluster(Map.of());
        bench.use(Role.SAFETY, Map.of("replies", "1"));
        bench.startEngine();
        SubmissionId id = bench.submitToCluster("acme/a");
        SubmissionId idle = bench.submitToCluster("acme/b");
        bench.followUp(id);
        bench.settle(idle);
        bench.act(Action.DEACTIVATE, idle);
        bench.settle(idle);
        Operations operations = bench.operations;
        operations.manager().save("prod", Policy.read(true, Map.of("teardown_after_days", "1")));
        operations.targets().setReadOnly("prod", true, "release week");
        bench.advance(Duration.ofDays(2));

        assertThat(Action.values()).noneMatch(action -> action.allowedOn(bench.state(id)));
        assertThat(List.<Runnable>of(
                        () -> bench.act(Action.TEARDOWN, id),
                        () -> bench.submitToCluster("acme/c"),
                        () -> operations.actions().scale(id, 2),
                        () -> operations.profiles().start(id, Map.of()),
                        () -> operations.evaluations().score(List.of(id), 1),
                        () -> operations.requests().stressPlan(id),
                        () -> operations.clusters().clean("prod", List.of(), _ -> {}),
                        () -> operations.targets().remove("prod", true),
                        () -> operations.manager().save("prod", Policy.OFF)))
                .allSatisfy(attempt -> assertThatThrownBy(attempt::run).hasMessageContaining("read-only"));
        operations.manager().enforce();
        assertThat(bench.state(idle).leaving()).isFalse();

        operations.targets().setReadOnly("prod", false, null);
        operations.manager().enforce();
        assertThat(bench.settle(idle)).isEqualTo(Status.TORNDOWN);
    }

    @Test
    void anotherComputersModelsAreNeitherRunNorWatchedNorDrawnHere() {
        Spec spec = bench.operations
                .submitter()
                .draft(Map.of("model_repo", bench.model.toString()), null)
                .spec();
        List<SubmissionId> theirs = bench.store.write(tx -> Stream.generate(
                        () -> tx.submissions().create(spec, "local@desk", "kim", "submitted"))
                .limit(2)
                .peek(id -> tx.runs().enqueue(id, RunKind.DEPLOY, "kim", ""))
                .toList());
        SubmissionId serving = theirs.getLast();
        bench.store.update(tx -> {
            tx.runs().cancel(tx.runs().of(serving));
            tx.submissions().setStatus(serving, Status.DEPLOYED, null, "kim", "");
        });
        bench.startEngine();
        SubmissionId own = bench.deploy();
        bench.watch.checkAll();

        assertThat(bench.operations.team().unattended(List.of(bench.state(theirs.getFirst()))))
                .containsExactly(theirs.getFirst());
        assertThat(bench.state(theirs.getFirst()).openRun().orElseThrow().state())
                .isEqualTo(RunState.QUEUED);
        assertThat(bench.state(serving).submission().notAnswering()).isFalse();
        assertThat(bench.store.read(Models::answering)).containsExactly(own);
        assertThatThrownBy(() -> bench.operations.requests().stressPlan(serving))
                .hasMessageContaining("another computer");

        bench.operations.targets().setReadOnly("local@desk", true, null);
        assertThat(bench.state(serving).readOnly()).isTrue();
        bench.operations.targets().setReadOnly("local@desk", false, null);
        bench.operations.targets().remove("local@desk", true);
        assertThat(theirs).allMatch(id -> bench.state(id).submission().status() == Status.TORNDOWN);
    }

    @Test
    void closingStallsOnlyWhatNoOtherEngineCanTake() {
        bench.useCluster(Map.of());
        SubmissionId local = bench.submit();
        SubmissionId remote = bench.submitToCluster("acme/a");
        bench.store.update(tx -> tx.engines()
                .announce(
                        "pod",
                        new ProcessId(ProcessId.current().host(), Integer.MAX_VALUE, "0"),
                        new Duty(Duty.Kind.ENGINE, "paddock", "local@pod", true)));
        assertThat(bench.operations.team().closing().submissions())
                .map(left -> left.state().id())
                .containsExactly(local);
        bench.advance(EngineTable.LEASE_TERM);
        assertThat(bench.operations.team().closing().submissions())
                .map(left -> left.state().id())
                .containsExactlyInAnyOrder(local, remote);
    }

    @Test
    void expiredLogLinesGiveWayToANoteAndTheRestKeepTheirNumbers() {
        bench.startEngine();
        SubmissionId id = bench.deploy();
        Journal journal = Journal.of(id, bench.store, null);
        journal.info("old\n".repeat(20_000));
        long old = bench.operations.queries().logLength(id);
        bench.advance(Duration.ofDays(8));
        journal.info("new");
        bench.operations.storage().tidy();
        assertThat(bench.log(id)).hasSize((int) old + 1);

        bench.operations.storage().keepLogs(7);
        bench.operations.storage().tidy();
        bench.operations.storage().tidy();

        assertThat(bench.log(id))
                .containsExactly("The log's retention has removed the first " + Units.count(old, "line"), "new");
        assertThat(bench.operations
                        .queries()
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
            var webhook = new Webhook(bench.store, slack.url());
            bench.startEngine();
            SubmissionId id = bench.deploy();
            bench.operations.actions().apply(Action.DEACTIVATE, List.of(id), "<!channel> s3cr3t-token");
            bench.settle(id);
            bench.settle(bench.submit(Map.of("model_repo", "acme/missing")));
            target.servers.obstacle = SetbackException.blocked("The sign-in has expired.", "Sign in.");
            bench.settle(bench.submit());

            for (int i = 0; i < 3; i++) {
                webhook.deliver();
                webhook.deliver();
                bench.advance(Duration.ofSeconds(30));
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
