package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Watch;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Servers that Paddock did not create. Nothing here changes one. */
public record Watches(Store store, Targets targets, String actor) {
    private static final int MOST = 1000;

    /** @param target whose engine is to monitor it; null for this computer */
    public DeploymentKey add(Map<String, String> values, @Nullable String target) {
        Watch watch = Watch.read(values);
        if (values.values().stream().anyMatch(store.secrets()::appearIn)) {
            throw new BadInputException(
                    "The watch holds a token, which must not be stored. Put it in " + Secrets.API_KEY + ".");
        }
        var key = new DeploymentKey(
                targets.named(requireNonNullElse(target, TargetId.LOCAL)).name(),
                DeploymentKey.Origin.URL,
                values.getOrDefault(Watch.NAME, "").strip());
        // This refuses an address or a file that no look could use, and sends nothing.
        var _ = ForeignServer.probe(
                new Monitored(key, watch, store.now(), null, null, null).location(""),
                watch.sendKey(),
                store.secrets());
        store.update(tx -> {
            var table = new MonitoredTable(tx);
            new TargetTable(tx).requireWritable(TargetId.SAMPLE.name());
            table.lock(key.target());
            if (table.named(key.name()).stream()
                            .anyMatch(row ->
                                    row.goneAt() == null && row.key().target().equals(key.target()))
                    || !new DeploymentTable(tx).named(key.name()).isEmpty()) {
                throw new BadInputException("There is already a deployment " + key.name()
                        + ". Choose another name, or remove that watch first.");
            }
            if (table.cursors(key.target()).size() >= MOST) {
                throw new BadInputException(key.target() + " has " + Units.count(MOST, "deployment")
                        + ", which is the limit for watches. Remove one first.");
            }
            table.saveWatch(key, watch);
            new EventTable(tx).add(actor, "watch added", key.target(), key.name() + " at " + watch.url());
        });
        return key;
    }

    /** Its metrics stay until they expire. */
    public void remove(DeploymentKey key, String reason) {
        store.update(tx -> {
            if (watched(tx, key).watch().url() == null) {
                throw new BadInputException(key.name() + " was found on " + key.target()
                        + ", and would be found again. Silence its alerts, or set watch_others of that target to no.");
            }
            new MonitoredTable(tx).retire(key);
            new EventTable(tx).add(actor, "watch removed", key.target(), key.name() + Sentences.because(reason));
        });
    }

    public void setProbe(DeploymentKey key, boolean on) {
        store.update(tx -> {
            new MonitoredTable(tx).saveWatch(key, watched(tx, key).watch().probing(on));
            new EventTable(tx).add(actor, "probe switched " + (on ? "on" : "off"), key.target(), key.name());
        });
    }

    /** For a load test. On a cluster it reaches one replica, through a tunnel that stays open while this is called now and then. */
    public ForeignServer.Location location(DeploymentKey key) {
        Monitored row = store.read(tx -> {
            new TargetTable(tx).requireWritable(key.target());
            return watched(tx, key);
        });
        return row.location(
                row.watch().url() != null
                        ? ""
                        : Optional.ofNullable(
                                        targets.cluster(key.target()).others().get(key))
                                .stream()
                                .flatMap(server -> server.instances().stream())
                                .flatMap(instance -> Stream.ofNullable(instance.address()))
                                .findFirst()
                                .orElseThrow(() -> new ConflictException(
                                        key.name() + " has no replica that is ready. See `paddock deployments`."))
                                .get()
                                .dial());
    }

    public Responder server(DeploymentKey key, Duration timeout) {
        return ForeignServer.at(
                location(key),
                store.read(tx -> watched(tx, key)).watch().sendKey() ? store.secrets() : new Secrets(Map.of()),
                timeout);
    }

    private static Monitored watched(Transaction tx, DeploymentKey key) {
        new MonitoredTable(tx).lock(key.target());
        return new MonitoredTable(tx)
                .find(key)
                .filter(row -> !key.owned() && row.goneAt() == null)
                .orElseThrow(() -> new BadInputException(key.name()
                        + (key.owned()
                                ? " is this workspace's own deployment, and not a watched one."
                                : " is no longer watched.")));
    }
}
