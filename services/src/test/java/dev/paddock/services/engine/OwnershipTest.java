package dev.paddock.services.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnershipTest extends ServicesTest {

    private Lease claim(String engine) {
        return fixture.store.write(
                tx -> new LeaseTable(tx).claim(new LeaseTable(tx).due().getFirst(), engine));
    }

    private List<LeaseTable.Due> due() {
        return fixture.store.read(tx -> new LeaseTable(tx).due());
    }

    @Test
    void aLapsedLeaseIsTakenOverAndItsFormerOwnerIsFencedOut() {
        SubmissionId id = fixture.submit();
        Lease former = claim("paused");
        fixture.advance(EngineTable.LEASE_TERM.minusMillis(1));
        assertThat(due()).isEmpty();

        fixture.advance(Duration.ofMillis(1));
        Lease current = claim("awake");
        fixture.store.update(tx -> new LeaseTable(tx).release(former));

        assertThatThrownBy(() -> Journal.under(former, fixture.store, null).info("late"))
                .isInstanceOf(LeaseLostException.class);
        Journal.under(current, fixture.store, null).info("on time");
        assertThat(fixture.log(id)).containsExactly("on time");
    }

    @Test
    void aTeardownFencesTheDeploymentAtOnceButStartsOnlyWhenItHasLetGo() {
        SubmissionId id = fixture.submit();
        Lease deployment = claim("engine");

        fixture.act(Action.TEARDOWN, id);

        assertThatThrownBy(() -> Journal.under(deployment, fixture.store, null).info("late"))
                .isInstanceOf(LeaseLostException.class);
        assertThat(due()).isEmpty();
        fixture.store.update(tx -> new LeaseTable(tx).release(deployment));
        assertThat(due()).singleElement().matches(next -> !next.kind().takesCompute());
    }

    @Test
    void aWorkingEngineKeepsItsLeaseAlive() {
        fixture.target.jobs.outcome = null;
        SubmissionId id = fixture.submit();
        fixture.startEngine();
        fixture.untilAt(id, "Upload 1");

        fixture.advance(EngineTable.LEASE_TERM.multipliedBy(2));

        TestWorkspace.eventually().until(() -> due().isEmpty());
        assertThat(fixture.log(id)).noneMatch(line -> line.contains("resumed"));
    }

    @Test
    void stoppingAnEngineCancelsNothingAndTheNextAdoptsTheJob() {
        fixture.target.jobs.outcome = null;
        SubmissionId id = fixture.submit();
        Engine first = fixture.startEngine();
        fixture.untilAt(id, "Upload 1");
        assertThat(fixture.services.unattended().among(List.of(fixture.state(id))))
                .isEmpty();

        first.close();

        assertThat(fixture.services.unattended().among(List.of(fixture.state(id))))
                .containsExactly(id);
        fixture.startEngine();
        TestWorkspace.eventually().until(() -> fixture.log(id).contains("Adopting the running job tiny-v1-uploader"));
        fixture.target.jobs.outcome = Outcome.DONE;
        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.target.jobs.starts).hasValue(1);
        assertThat(fixture.log(id))
                .as("once from the job and once from the server")
                .filteredOn("output of start 1"::equals)
                .hasSize(2);
    }

    @Test
    void aServerLostWhileNoEngineRanIsStartedAgain() {
        var never = new CountDownLatch(1);
        fixture.target.model.script.add(_ -> LoopbackServer.hold(never));
        SubmissionId id = fixture.submit();
        Engine first = fixture.startEngine();
        TestWorkspace.eventually().until(() -> fixture.target.model.script.isEmpty());
        first.close();

        fixture.target.servers.crashAll();
        fixture.startEngine();

        assertThat(fixture.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.services.rounds().stressRounds(id))
                .as("the abandoned request is no failure")
                .map(StressRound::failed)
                .containsExactly(0, 0);
    }

    @Test
    void anEngineForSomeSubmissionsLeavesTheOthersQueued() {
        SubmissionId other = fixture.submit();
        SubmissionId mine = fixture.submit();

        fixture.startEngine(mine);

        assertThat(fixture.settle(mine)).isEqualTo(Status.DEPLOYED);
        assertThat(fixture.services.unattended().among(List.of(fixture.state(other))))
                .containsExactly(other);
        assertThat(fixture.log(other)).isEmpty();
    }

    @Test
    void severalEnginesShareTheWorkWithoutDoingAnyTwice() {
        List<SubmissionId> ids = Stream.generate(fixture::submit).limit(8).toList();

        IntStream.range(0, 3).forEach(_ -> fixture.startEngine());

        assertThat(ids.stream().map(fixture::settle)).containsOnly(Status.DEPLOYED);
        assertThat(fixture.target.servers.starts).hasValue(8);
        assertThat(ids)
                .allSatisfy(id -> assertThat(fixture.log(id)).containsOnlyOnce("Check started", "Stress started"));
    }
}
