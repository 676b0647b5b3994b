package dev.paddock.services.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.testing.ServicesTest;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HealthMonitorTest extends ServicesTest {
    private SubmissionId id;

    @BeforeEach
    void deploy() {
        fixture.useCluster(Map.of());
        try (Engine _ = fixture.startEngine()) {
            id = fixture.submitToCluster("acme/a");
            fixture.followUp(id);
        }
    }

    private static EngineRole role(EngineRole.Mode mode) {
        return new EngineRole(mode, "lee", "local@elsewhere", true);
    }

    private void signOfLife(String engine, EngineRole.Mode mode) {
        fixture.store.update(tx -> new EngineTable(tx).announce(engine, ProcessId.current(), role(mode)));
    }

    /** Each call is one round of that engine's checks, by when a completion is due. */
    private Runnable monitor(String engine, EngineRole.Mode mode) {
        var monitor =
                new HealthMonitor(fixture.services.health(), new MonitorLeases(fixture.store, engine, role(mode)));
        return () -> {
            signOfLife(engine, mode);
            monitor.checkAll();
        };
    }

    private int failedChecks() {
        return fixture.state(id).submission().health().failedChecks();
    }

    private void breakServer() {
        fixture.advance(Duration.ofSeconds(31));
        fixture.cluster.model.healthy = false;
    }

    @Test
    void onlyThreeFailuresInARowAreAnOutageAndOneAnswerEndsIt() {
        Runnable engine = monitor("engine", EngineRole.Mode.ENGINE);
        breakServer();
        engine.run();
        engine.run();
        fixture.cluster.model.healthy = true;
        engine.run();
        breakServer();
        engine.run();
        engine.run();
        assertThat(fixture.state(id).submission().notAnswering()).isFalse();

        engine.run();
        assertThat(fixture.state(id).submission().notAnswering()).isTrue();
        fixture.cluster.model.healthy = true;
        engine.run();
        assertThat(fixture.events(id)).endsWith("deployed", "not answering", "answering");
    }

    @Test
    void aLaptopDefersToAnEngineUntilThatFallsSilent() {
        Runnable laptop = monitor("laptop", EngineRole.Mode.WINDOW);
        Runnable engine = monitor("engine", EngineRole.Mode.ENGINE);
        fixture.advance(Duration.ofSeconds(20));
        laptop.run();
        engine.run();
        fixture.advance(Duration.ofSeconds(11));
        fixture.cluster.model.healthy = false;

        laptop.run();
        fixture.services.health().check(id);
        assertThat(failedChecks()).isZero();

        fixture.advance(EngineTable.LEASE_TERM);
        laptop.run();
        assertThat(failedChecks()).isOne();
    }

    @Test
    void anOwnerThatCannotReachTheClusterLeavesItToAnother() {
        Runnable first = monitor("first", EngineRole.Mode.ENGINE);
        Runnable second = monitor("second", EngineRole.Mode.ENGINE);
        breakServer();
        signOfLife("second", EngineRole.Mode.ENGINE);
        fixture.cluster.servers.obstacle = StageException.blocked("The sign-in has expired.", "Sign in.");
        first.run();
        fixture.cluster.servers.obstacle = null;

        first.run();
        assertThat(failedChecks()).isZero();
        second.run();
        assertThat(failedChecks()).isOne();
    }
}
