package dev.paddock.services.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.latency.StressRound;
import dev.paddock.model.run.Action;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.store.EngineTable;
import dev.paddock.services.store.Journal;
import dev.paddock.services.store.Lease;
import dev.paddock.services.store.LeaseLostException;
import dev.paddock.services.store.LeaseTable;
import dev.paddock.services.testing.Bench;
import dev.paddock.services.testing.BenchTest;
import dev.paddock.services.testing.LoopbackServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnershipTest extends BenchTest {

    private Lease claim(String engine) {
        return bench.store.write(tx -> tx.leases().claim(tx.leases().due().getFirst(), engine, EngineTable.LEASE_TERM));
    }

    private List<LeaseTable.Due> due() {
        return bench.store.read(tx -> tx.leases().due());
    }

    @Test
    void aLapsedLeaseIsTakenOverAndItsFormerOwnerIsFencedOut() {
        SubmissionId id = bench.submit();
        Lease former = claim("paused");
        bench.advance(EngineTable.LEASE_TERM.minusMillis(1));
        assertThat(due()).isEmpty();

        bench.advance(Duration.ofMillis(1));
        Lease current = claim("awake");
        bench.store.update(tx -> tx.leases().release(former));

        assertThatThrownBy(() -> Journal.under(former, bench.store, null).info("late"))
                .isInstanceOf(LeaseLostException.class);
        Journal.under(current, bench.store, null).info("on time");
        assertThat(bench.log(id)).containsExactly("on time");
    }

    @Test
    void aTeardownFencesTheDeploymentAtOnceButStartsOnlyWhenItHasLetGo() {
        SubmissionId id = bench.submit();
        Lease deployment = claim("engine");

        bench.act(Action.TEARDOWN, id);

        assertThatThrownBy(() -> Journal.under(deployment, bench.store, null).info("late"))
                .isInstanceOf(LeaseLostException.class);
        assertThat(due()).isEmpty();
        bench.store.update(tx -> tx.leases().release(deployment));
        assertThat(due()).singleElement().matches(next -> !next.kind().takesCompute());
    }

    @Test
    void aWorkingEngineKeepsItsLeaseAlive() {
        bench.target.jobs.outcome = null;
        SubmissionId id = bench.submit();
        bench.startEngine();
        bench.untilAt(id, "Upload 1");

        bench.advance(EngineTable.LEASE_TERM.multipliedBy(2));

        Bench.eventually().until(() -> due().isEmpty());
        assertThat(bench.log(id)).noneMatch(line -> line.contains("resumed"));
    }

    @Test
    void stoppingAnEngineCancelsNothingAndTheNextAdoptsTheJob() {
        bench.target.jobs.outcome = null;
        SubmissionId id = bench.submit();
        Engine first = bench.startEngine();
        bench.untilAt(id, "Upload 1");
        assertThat(bench.operations.team().unattended(List.of(bench.state(id)))).isEmpty();

        first.close();

        assertThat(bench.operations.team().unattended(List.of(bench.state(id)))).containsExactly(id);
        bench.startEngine();
        Bench.eventually().until(() -> bench.log(id).contains("Adopting the running job tiny-v1-uploader"));
        bench.target.jobs.outcome = Outcome.DONE;
        assertThat(bench.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(bench.target.jobs.starts).hasValue(1);
        assertThat(bench.log(id))
                .as("once from the job and once from the server")
                .filteredOn("output of start 1"::equals)
                .hasSize(2);
    }

    @Test
    void aServerLostWhileNoEngineRanIsStartedAgain() {
        var never = new CountDownLatch(1);
        bench.target.model.script.add(_ -> LoopbackServer.hold(never));
        SubmissionId id = bench.submit();
        Engine first = bench.startEngine();
        Bench.eventually().until(() -> bench.target.model.script.isEmpty());
        first.close();

        bench.target.servers.crashAll();
        bench.startEngine();

        assertThat(bench.settle(id)).isEqualTo(Status.DEPLOYED);
        assertThat(bench.operations.queries().stressRounds(id))
                .as("the abandoned request is no failure")
                .map(StressRound::failed)
                .containsExactly(0, 0);
    }

    @Test
    void anEngineForSomeSubmissionsLeavesTheOthersQueued() {
        SubmissionId other = bench.submit();
        SubmissionId mine = bench.submit();

        bench.startEngine(mine);

        assertThat(bench.settle(mine)).isEqualTo(Status.DEPLOYED);
        assertThat(bench.operations.team().unattended(List.of(bench.state(other))))
                .containsExactly(other);
        assertThat(bench.log(other)).isEmpty();
    }

    @Test
    void severalEnginesShareTheWorkWithoutDoingAnyTwice() {
        List<SubmissionId> ids = Stream.generate(bench::submit).limit(8).toList();

        IntStream.range(0, 3).forEach(_ -> bench.startEngine());

        assertThat(ids.stream().map(bench::settle)).containsOnly(Status.DEPLOYED);
        assertThat(bench.target.servers.starts).hasValue(8);
        assertThat(ids).allSatisfy(id -> assertThat(bench.log(id)).containsOnlyOnce("Check started", "Stress started"));
    }
}
