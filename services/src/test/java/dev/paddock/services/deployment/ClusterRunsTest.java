package dev.paddock.services.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.Inventory;
import dev.paddock.services.engine.LeaseTable;
import dev.paddock.services.inference.Address;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterRunsTest extends ServicesTest {
    @BeforeEach
    void addCluster() {
        fixture.useCluster(Map.of("max_gpus", "2"));
        fixture.startEngine();
    }

    private SubmissionId deploy(String repository) {
        SubmissionId id = fixture.submitToCluster(repository);
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        return id;
    }

    private SubmissionId replace(SubmissionId old) {
        Submission previous = fixture.state(old).submission();

        return fixture.resubmit(previous, previous.spec().toDocument(), FakeCluster.NAME, true);
    }

    private int held() {
        return fixture.store.read(tx -> new GpuTable(tx).heldOn(FakeCluster.NAME));
    }

    /** Lets the engine look at a held run again, and waits until it has. */
    private void recheck(SubmissionId id) {
        fixture.advance(Duration.ofSeconds(10));
        TestWorkspace.eventually()
                .until(() -> fixture.store.read(tx -> new LeaseTable(tx).due().isEmpty()
                        && new LeaseTable(tx)
                                .inHand().stream().noneMatch(run -> run.kind().takesCompute())
                        && new SubmissionSearch(tx)
                                .state(id)
                                .openRun()
                                .filter(run -> run.state() == RunState.RUNNING)
                                .isEmpty()));
    }

    @Test
    void overTheCapSubmissionsQueueVisiblyAndStartInTurn() {
        SubmissionId first = deploy("acme/a");
        deploy("acme/b");
        SubmissionId third = fixture.submitToCluster("acme/c");
        fixture.untilAt(third, "Deploy waiting");
        SubmissionId fourth = fixture.submitToCluster("acme/d");
        fixture.untilAt(fourth, "Deploy waiting");
        assertThat(fixture.state(fourth).problem().orElseThrow().cause())
                .isEqualTo("Queued for 1 GPU, number 2 in line: 2 of the 2 allowed on prod are held.");

        fixture.act(Action.DEACTIVATE, first);
        fixture.settle(first);

        assertThat(fixture.settle(third)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.state(fourth).activity()).contains("Deploy waiting");
        assertThat(held()).isEqualTo(2);
    }

    @Test
    void aModelLargerThanTheCapFailsRatherThanQueueForEver() {
        fixture.cluster.gpus = 4;
        SubmissionId id = fixture.submitToCluster("acme/large");

        assertThat(fixture.settle(id)).isEqualTo(Status.FAILED);
        assertThat(fixture.state(id).problem().orElseThrow().cause())
                .isEqualTo("It needs 4 GPUs, and the cap on prod is 2.");
    }

    @Test
    void aHeldRunUsesNoAttemptsAndSaysSoOnce() {
        fixture.cluster.servers.obstacle = StageException.blocked("401.", "Sign in.");
        SubmissionId id = fixture.submitToCluster("acme/a");
        fixture.untilAt(id, "Check blocked");
        List<String> log = fixture.log(id);

        for (int look = 0; look < 5; look++) {
            recheck(id);
        }
        assertThat(fixture.log(id)).isEqualTo(log);

        fixture.cluster.servers.obstacle = null;
        fixture.advance(Duration.ofSeconds(10));
        assertThat(fixture.until(id, state -> state.submission().status() == Status.DEPLOYED)
                        .problem())
                .isEmpty();
    }

    @Test
    void aCheckThatIsBlockedHasStillWarnedAndOnlyOnce() {
        Submitter submitter = fixture.services.submitter();
        fixture.cluster.quantizedAlready = true;
        fixture.cluster.refusal = StageException.blocked("No namespace.", "Create it.");
        SubmissionId id = submitter.submit(
                submitter.draft(Map.of("model_repo", "acme/a", "quantization", "q4"), FakeCluster.NAME));
        fixture.untilAt(id, "Check blocked");
        recheck(id);
        recheck(id);

        assertThat(fixture.log(id))
                .filteredOn(line -> line.contains("already quantized"))
                .hasSize(1);
    }

    @Test
    void scalingCountsAgainstTheCapAndKeepsServing() {
        SubmissionId id = deploy("acme/a");
        Actions actions = fixture.services.actions();
        assertThatThrownBy(() -> actions.scale(id, 3, "")).hasMessageContaining("2 more GPUs, and the cap leaves 1");
        assertThatThrownBy(() -> actions.scale(id, 0, "")).hasMessageContaining("deactivate it");

        actions.scale(id, 2, "");
        assertThat(fixture.state(id).serving()).isTrue();
        fixture.settle(id);
        assertThat(fixture.cluster.servers.observe(DeploymentName.createdFor(id).value()))
                .extracting("ready")
                .isEqualTo(2);
        assertThat(held()).isEqualTo(2);

        actions.scale(id, 1, "");
        fixture.settle(id);
        assertThat(held()).isEqualTo(1);
        assertThatThrownBy(() -> actions.scale(fixture.deploy(), 2, "")).hasMessageContaining("Only a cluster scales");
    }

    @Test
    void scalingInterruptsAScoreWithoutLosingIt() {
        fixture.use(Role.SAFETY, Map.of("replies", "9", "threads", "1"));
        fixture.evaluator.status = request -> request > 4 ? 502 : 200;
        SubmissionId id = deploy("acme/a");
        fixture.untilAt(id, "Safety waiting");
        fixture.evaluator.status = _ -> 200;

        fixture.services.actions().scale(id, 2, "");

        assertThat(fixture.followUp(id).safety()).isEqualTo(new SafetyScore(9, 9, 0));
        assertThat(fixture.evaluator.requests)
                .as("nine replies, and the one request that failed")
                .hasSize(10);
        assertThat(held()).isEqualTo(2);
    }

    @Test
    void theOldVersionIsDeactivatedOnlyWhenTheNewOnePassesAndOnlyOnce() {
        SubmissionId old = deploy("acme/a");
        fixture.cluster.servers.crashOnStart = true;
        SubmissionId next = replace(old);
        assertThat(fixture.settle(next)).isEqualTo(Status.FAILED);
        assertThat(fixture.settle(old)).isEqualTo(Status.DEPLOYED);

        fixture.cluster.servers.crashOnStart = false;
        fixture.act(Action.RETRY, next);
        fixture.settle(next);
        assertThat(fixture.settle(old)).isEqualTo(Status.INACTIVE);

        fixture.act(Action.REACTIVATE, old);
        fixture.act(Action.DEACTIVATE, next);
        fixture.settle(next);
        fixture.act(Action.REACTIVATE, next);
        fixture.settle(next);
        assertThat(fixture.settle(old)).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void aVersionProtectedMeanwhileIsNotReplaced() {
        SubmissionId old = deploy("acme/a");
        fixture.cluster.servers.obstacle = new StageException(new Outcome.Waiting(new Problem("Restarting.", "Wait.")));
        SubmissionId next = replace(old);
        fixture.act(Action.PROTECT, old);
        fixture.cluster.servers.obstacle = null;

        fixture.settle(next);

        assertThat(fixture.settle(old)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.log(next)).anyMatch(line -> line.contains("acme-a_v1 is protected"));
    }

    @Test
    void aClusterOutOfReachDoesNotMakeItsModelsReadAsDown() {
        SubmissionId id = deploy("acme/a");
        fixture.cluster.servers.obstacle = StageException.blocked("401.", "Sign in.");
        assertThat(fixture.services.health().check(id).submission().notAnswering())
                .isFalse();

        fixture.cluster.servers.obstacle = null;
        fixture.cluster.servers.existing.clear();
        assertThat(fixture.services.health().check(id).problem().orElseThrow().cause())
                .contains("vanished");
    }

    @Test
    void aTargetInUseKeepsItsPlace() {
        SubmissionId id = deploy("acme/a");
        TargetSetup targets = fixture.services.targets();
        var moved = new HashMap<>(targets.settings("prod").values());
        moved.put("namespace", "elsewhere");

        assertThatThrownBy(() -> targets.change(targets.forms().read("prod", moved)))
                .hasMessageContaining("still holds acme-a_v1, so its namespace cannot be changed");
        assertThatThrownBy(() -> targets.remove("prod", false, "")).hasMessageContaining("Tear it down first");

        fixture.act(Action.TEARDOWN, id);
        fixture.settle(id);
        targets.remove("prod", false, "");
        assertThat(fixture.state(id).submission().status()).isEqualTo(Status.TORNDOWN);
    }

    @Test
    void anOrphanThatARecordHasSinceClaimedIsLeft() {
        var stray = FakeCluster.resource(Inventory.Resource.Type.SERVER, "acme-a-v1");
        fixture.cluster.strays.add(stray);
        List<Inventory.Resource> orphans =
                fixture.services.clusters().report(null).orphans();
        assertThat(orphans).containsExactly(stray);
        SubmissionId id = deploy("acme/a");

        var removed = new ArrayList<Inventory.Resource>();
        fixture.services.clusters().clean("prod", orphans, "", removed::add);

        assertThat(removed).isEmpty();
        assertThat(fixture.cluster.servers.exists(DeploymentName.createdFor(id).value()))
                .isTrue();
    }

    @Test
    void aTargetThatNeverWorkedCanBeMendedOrLeft() {
        fixture.cluster.servers.obstacle = StageException.blocked("401.", "Sign in.");
        SubmissionId id = fixture.submitToCluster("acme/a");
        fixture.untilAt(id, "Check blocked");
        TargetSetup targets = fixture.services.targets();
        var moved = new HashMap<>(targets.settings("prod").values());
        moved.put("namespace", "elsewhere");
        targets.change(targets.forms().read("prod", moved));

        fixture.act(Action.CANCEL, id);
        fixture.settle(id);

        assertThat(fixture.log(id)).contains("It never passed its check, so it has no server");
        assertThatThrownBy(() -> targets.remove("prod", false, "")).hasMessageContaining("still holds acme-a_v1");
    }

    @Test
    void aClusterThatIsGoneCanBeAbandonedAndWhatItHeldThenShowsAsOrphans() {
        SubmissionId id = deploy("acme/a");

        fixture.services.targets().remove("prod", true, "");

        assertThat(fixture.services.history().of(id).getLast().reason()).contains("nothing was deleted or seen gone");
        assertThat(held()).isZero();
        fixture.useCluster(Map.of());
        assertThat(fixture.services.clusters().report("prod").orphans())
                .map(Inventory.Resource::kind)
                .containsExactly(Inventory.Resource.Type.SERVER, Inventory.Resource.Type.WEIGHTS);
    }

    @Test
    void anOrphanOfTheSameNameIsNeitherAdoptedNorDeleted() {
        fixture.cluster.servers.existing.put(
                "acme-a-v1", new Servers.Running(new Address(fixture.cluster.model.url()), 1, 1, null));
        SubmissionId id = fixture.submitToCluster("acme/a");

        assertThat(fixture.settle(id)).isEqualTo(Status.FAILED);
        assertThat(fixture.services.clusters().report("prod").orphans())
                .map(Inventory.Resource::name)
                .containsExactly("acme-a-v1");
    }

    @Test
    void aReplacementWaitsForAllOfItsReplicas() {
        fixture.useCluster(Map.of());
        SubmissionId old = deploy("acme/a");
        fixture.services.actions().scale(old, 2, "");
        fixture.settle(old);
        SubmissionId next = replace(old);
        TestWorkspace.eventually()
                .until(() -> fixture.cluster.servers.exists(
                        DeploymentName.createdFor(next).value()));
        fixture.cluster.servers.existing.put(
                DeploymentName.createdFor(next).value(),
                new Servers.Running(
                        new Address(fixture.cluster.model.url()),
                        1,
                        2,
                        new Outcome.Blocked(new Problem("No room.", "Add a node."))));
        fixture.untilAt(next, "Deploy blocked");
        assertThat(fixture.state(old).serving()).isTrue();

        fixture.cluster.scale(DeploymentName.createdFor(next).value(), 2);
        fixture.act(Action.RETRY, next);
        fixture.settle(next);
        assertThat(fixture.settle(old)).isEqualTo(Status.INACTIVE);
    }

    @Test
    void aJobThatRunsOnForAnotherVersionStillCountsAgainstTheCap() {
        fixture.cluster.jobs.gpus = 1;
        fixture.cluster.jobs.outcome = null;
        SubmissionId first = fixture.submitToCluster("acme/a");
        fixture.untilAt(first, "Upload 1 kB");
        SubmissionId second = fixture.submitToCluster("acme/a");
        fixture.untilAt(second, "Upload 1 kB");

        fixture.act(Action.CANCEL, first);
        fixture.settle(first);
        assertThat(held()).isEqualTo(1);

        fixture.act(Action.CANCEL, second);
        fixture.settle(second);
        assertThat(held()).isZero();
    }

    @Test
    void anEndpointMayMoveOnlyToWhereTheWeightsAre() {
        deploy("acme/a");
        TargetSetup targets = fixture.services.targets();
        var moved = new HashMap<>(targets.settings("prod").values());
        moved.put("endpoint", "http://127.0.0.1:1");
        targets.change(targets.forms().read("prod", moved));

        fixture.cluster.storedWeights.clear();
        moved.put("endpoint", "http://127.0.0.1:2");

        assertThatThrownBy(() -> targets.change(targets.forms().read("prod", moved)))
                .hasMessageContaining("of acme-a_v1 are not found");
    }
}
