package dev.paddock.services.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.inference.Address;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TestWorkspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** One engine's monitoring, whose looks a test sets off. */
public final class TestMonitor {
    private final TestWorkspace fixture;
    private final EngineRole role;
    private final String engine;
    private final Map<String, TargetMonitor> monitors = new HashMap<>();
    private final MonitorLeases leases;

    public TestMonitor(TestWorkspace fixture, String engine) {
        this.fixture = fixture;
        this.engine = engine;
        role = new EngineRole(EngineRole.Mode.ENGINE, TestWorkspace.USER, fixture.store.localTarget(), true);
        leases = new MonitorLeases(fixture.store, engine, role);
    }

    public void look() {
        fixture.store.update(tx -> new EngineTable(tx).announce(engine, ProcessId.current(), role));
        Targets targets = fixture.services.fleet().targets();
        targets.names()
                .forEach(name -> monitors.computeIfAbsent(
                                name, _ -> new TargetMonitor(fixture.store, targets, TargetId.parse(name), leases))
                        .look());
    }

    /** Before each, the clock moves on by a tick and {@code meanwhile} is run. */
    public void ticks(int count, Runnable meanwhile) {
        for (int i = 0; i < count; i++) {
            fixture.advance(Duration.ofSeconds(MetricPoint.TICK));
            meanwhile.run();
            look();
        }
    }

    public void ticks(int count) {
        ticks(count, () -> {});
    }

    /** Has the fake cluster show someone else's server, with a GPU for each replica. */
    public DeploymentKey other(String name, String cause, LoopbackServer... replicas) {
        var key = new DeploymentKey(FakeCluster.NAME, DeploymentKey.Origin.INFERENCESERVICE, name);
        fixture.cluster.others.put(
                key,
                new ObservedServer(
                        Math.max(1, replicas.length),
                        IntStream.range(0, replicas.length)
                                .mapToObj(i -> new ObservedServer.Instance(
                                        new Replica(name + "-" + i, "Running", true, 0, 1, "node", null),
                                        () -> new Address(replicas[i].url())))
                                .toList(),
                        "H100",
                        cause,
                        name + "-.*",
                        ""));
        return key;
    }
}
