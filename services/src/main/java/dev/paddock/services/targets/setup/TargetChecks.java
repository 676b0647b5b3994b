package dev.paddock.services.targets.setup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Outage;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What is found out about a target by asking it: whether it works, and what its settings should be. */
public final class TargetChecks {
    private static final int ORPHANS_NAMED = 10;

    private final Targets targets;
    private final TargetSetup setup;
    private final Secrets secrets;

    private final Store store;
    private final Clusters clusters;

    public TargetChecks(Store store, Targets targets, TargetSetup setup, Clusters clusters) {
        this.store = store;
        this.clusters = clusters;
        this.targets = targets;
        this.setup = setup;
        this.secrets = store.secrets();
    }

    /** @param trial whether a cluster is also to run trial pods */
    public List<Check> doctor(String name, boolean trial) {
        Target target = targets.named(name);
        var checks = new ArrayList<>(examine(target, trial));
        if (!(target instanceof Cluster)) {
            checks.add(database());
        }
        if (checks.stream().noneMatch(check -> check.result() == Check.Severity.FAILED)) {
            checks.add(secrets.redact(orphans(target)));
        }
        return checks;
    }

    /** For settings that have not been saved. */
    public List<Check> doctor(ClusterSettings settings, boolean trial) {
        try (Cluster cluster = targets.connect(settings)) {
            return examine(cluster, trial);
        }
    }

    /**
     * @param values a kubeconfig and a context at least
     * @return proposals, also for settings that have a value
     */
    public Proposal discover(Map<String, String> values) {
        String context = values.getOrDefault(TargetField.CONTEXT.key(), "").strip();
        if (context.isEmpty()) {
            throw new BadInputException("Name the context to look at.");
        }
        Kubeconfig kubeconfig = setup.forms().files(values.getOrDefault(TargetField.KUBECONFIG.key(), ""));
        kubeconfig.obstacle(context).ifPresent(why -> {
            throw new BadInputException("The kubeconfig cannot be used: " + why + ".");
        });
        var given = new HashMap<String, String>();
        Stream.of(
                        TargetField.NAMESPACE,
                        TargetField.CREDENTIALS_SECRET,
                        TargetField.GPU_RESOURCE,
                        TargetField.GPU_LABEL,
                        TargetField.GPU_TYPE)
                .filter(field -> field.formField()
                        .rule()
                        .parse(values.getOrDefault(field.key(), ""))
                        .isPresent())
                .forEach(field -> given.put(
                        field.key(), requireNonNull(values.get(field.key())).strip()));
        Optional<Proposal.Setting> namespace = kubeconfig
                .namespaceOf(context)
                .filter(_ -> !given.containsKey(TargetField.NAMESPACE.key()))
                .map(name -> new Proposal.Setting(TargetField.NAMESPACE, name, "The context names it."));
        namespace.ifPresent(found -> given.put(found.field().key(), found.value()));
        given.putAll(Map.of(TargetField.KUBECONFIG.key(), kubeconfig.toString(), TargetField.CONTEXT.key(), context));
        try (Cluster cluster = targets.connect(new ClusterSettings(context, given))) {
            Proposal found = cluster.discover();
            return new Proposal(
                    Stream.concat(namespace.stream(), found.settings().stream()).toList(), found.notes());
        } catch (StageException e) {
            Problem problem = secrets.redact(e.outcome().problem());
            throw new StageException(e.outcome()
                    .with(new Problem(problem.cause(), problem.nextStep().replace(Outage.KEEPS_TRYING, ""))));
        }
    }

    private Check database() {
        return store.damage()
                .map(what -> Check.failed(
                        "Database",
                        store.location() + " is damaged. " + what,
                        "Restore a backup with `paddock workspace restore FILE`."))
                .or(() -> store.whyReadOnly().map(why -> Check.warning("Database", "It takes no changes.", why)))
                .orElseGet(() -> Check.ok("Database", "It answers, and shows no damage."));
    }

    /** As a restore leaves them, of what was deployed after the backup. */
    private Check orphans(Target target) {
        try {
            List<Inventory.Resource> orphans = clusters.orphans(target.name());
            return orphans.isEmpty()
                    ? Check.ok("Orphans", "Every server, job and set of weights has a record.")
                    : Check.warning(
                            "Orphans",
                            "No record refers to "
                                    + orphans.stream()
                                            .limit(ORPHANS_NAMED)
                                            .map(orphan -> Units.word(orphan.kind()) + " " + orphan.name() + " ("
                                                    + orphan.state() + ")")
                                            .collect(joining(", "))
                                    + (orphans.size() > ORPHANS_NAMED
                                            ? " and " + (orphans.size() - ORPHANS_NAMED) + " more."
                                            : "."),
                            "Remove them with `paddock "
                                    + (target instanceof Cluster
                                            ? "cluster clean --target " + target.name()
                                            : "workspace clean")
                                    + "`.");
        } catch (StageException e) {
            return Check.warning(
                    "Orphans",
                    "They could not be looked for. " + e.outcome().problem().cause(),
                    e.outcome().problem().nextStep());
        }
    }

    private List<Check> examine(Target target, boolean trial) {
        var checks = new ArrayList<>(target.doctor());
        if (trial && target instanceof Cluster cluster && !cluster.runtimes().isEmpty()) {
            store.requireWritable();
            setup.requireWritable(cluster.name());
            checks.addAll(
                    checks.stream().anyMatch(check -> check.result() == Check.Severity.FAILED)
                            ? List.of(Check.warning("Trial pods", "They were not run.", "Mend what has failed first."))
                            : cluster.trial());
        }
        return checks.stream().map(secrets::redact).toList();
    }
}
