package dev.paddock.services.targets.setup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.endpoint.records.Departures;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.monitoring.MonitoredTable;
import dev.paddock.services.policy.PolicyTable;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.WeightsTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adding, changing and removing targets. */
public final class TargetSetup {
    /** @param settings null for the local target */
    public record Entry(
            String name,
            boolean isDefault,
            boolean readOnly,
            @Nullable ClusterSettings settings,
            List<RuntimeOffer> runtimes) {
        public String describe() {
            return settings == null
                    ? "this computer"
                    : settings.text(TargetField.CONTEXT) + " / " + settings.text(TargetField.NAMESPACE)
                            + (settings.watchOnly() ? ", watch-only" : "");
        }
    }

    private final Store store;
    private final Targets targets;
    private final String actor;
    private final TargetForms forms;

    public TargetSetup(Store store, Targets targets, String actor, TargetForms forms) {
        this.forms = forms;
        this.actor = actor;
        this.store = store;
        this.targets = targets;
    }

    public List<Entry> list() {
        Optional<String> chosen = targets.defaultName();
        return store.read(tx -> targets.names().stream()
                .flatMap(name -> tx
                        .ifReadable(() -> new Entry(
                                name,
                                chosen.equals(Optional.of(name)),
                                new TargetTable(tx).readOnly().contains(name),
                                new TargetTable(tx).find(name).orElse(null),
                                targets.named(name).runtimes()))
                        .stream())
                .toList());
    }

    public TargetForms forms() {
        return forms;
    }

    /** @throws BadInputException if there is no such cluster */
    public ClusterSettings settings(String name) {
        return targets.settings(name);
    }

    /**
     * What the records call a target that a user has named. It may be a teammate's computer, or one that was removed and still has its submissions.
     *
     * @throws BadInputException if there never was such a target
     */
    public String recordedName(String name) {
        String full = targets.fullName(name);
        if (!targets.names().contains(full) && !store.read(tx -> new TargetTable(tx).hasSubmissions(full))) {
            throw targets.unknown(name);
        }
        return full;
    }

    public void add(ClusterSettings settings) {
        store.update(tx -> {
            new TargetTable(tx).lock(settings.name());
            new TargetTable(tx).requireWritable(settings.name());
            if (new TargetTable(tx).find(settings.name()).isPresent()) {
                throw new BadInputException(
                        "There is already a target " + settings.name() + ". Change it, or choose another name.");
            }
            new TargetTable(tx).save(settings);
            new EventTable(tx)
                    .add(
                            actor,
                            "target added",
                            settings.name(),
                            settings.text(TargetField.CONTEXT) + " / " + settings.text(TargetField.NAMESPACE));
        });
    }

    /** It applies to what is created from now on. */
    public void change(ClusterSettings settings) {
        ClusterSettings saved = targets.settings(settings.name());
        if (Stream.of(TargetField.KUBECONFIG, TargetField.ENDPOINT)
                .anyMatch(field -> !saved.is(field, settings.text(field)))) {
            requireSamePlace(settings);
        }
        store.update(tx -> {
            new TargetTable(tx).lock(settings.name());
            ClusterSettings before = targets.settings(settings.name());
            new TargetTable(tx).requireWritable(settings.name());
            // One that has no weights has created nothing yet, and may be blocked on the very setting that is wrong.
            List<SubmissionId> holding = new SubmissionSearch(tx)
                    .on(settings.name()).stream()
                            .filter(id -> new WeightsTable(tx)
                                    .of(new SubmissionSearch(tx).state(id).submission())
                                    .isPresent())
                            .toList();
            Stream.of(TargetField.values())
                    .filter(field -> field.locatesResources() && !before.is(field, settings.text(field)))
                    .findFirst()
                    .ifPresent(field ->
                            requireNone(holding, settings.name(), "its " + field.key() + " cannot be changed", ""));
            new TargetTable(tx).save(settings);
            new EventTable(tx)
                    .add(
                            actor,
                            "target changed",
                            settings.name(),
                            Stream.of(TargetField.values())
                                    .filter(field -> !before.is(field, settings.text(field)))
                                    .map(field -> field.key() + ": "
                                            + before.optional(field).orElse(Units.MISSING) + " → "
                                            + settings.optional(field).orElse(Units.MISSING))
                                    .map(change -> change.replaceAll("\\s*\n\\s*", " "))
                                    .collect(joining("; ")));
        });
    }

    /**
     * Forgets it. Nothing on the cluster is touched, and its submissions' records stay.
     *
     * @param abandon whether to close the records of what is still on it, for a cluster or a teammate's computer that no longer exists
     */
    public void remove(String name, boolean abandon, String reason) {
        store.update(tx -> {
            new TargetTable(tx).lock(name);
            List<SubmissionId> left = new SubmissionSearch(tx).on(name);
            TargetId target = TargetId.parse(targets.fullName(name));
            boolean teammates = target.isLocal() && !targets.reaches(target) && !left.isEmpty();
            if (!teammates && !new TargetTable(tx).names().contains(name)) {
                targets.settings(name);
            }
            new TargetTable(tx).requireWritable(name);
            if (abandon) {
                new Departures(tx, actor).abandon(left::contains, "its target was abandoned");
                left.forEach(id -> abandon(tx, new SubmissionSearch(tx).state(id)));
            } else {
                requireNone(
                        left,
                        name,
                        "it cannot be removed",
                        " If the cluster is gone for good, see `paddock target remove --help`.");
            }
            new TargetTable(tx).remove(name);
            new PolicyTable(tx).remove(name);
            new MonitoredTable(tx).retireAll(name);
            new EventTable(tx)
                    .add(
                            actor,
                            "target removed",
                            name,
                            (abandon ? "abandoned with " + Units.count(left.size(), "submission") : "it held nothing")
                                    + Sentences.because(reason));
        });
    }

    public void setDefault(String name) {
        String target = targets.deployable(name).name();
        store.update(tx -> {
            new TargetTable(tx).setDefault(target);
            new EventTable(tx).add(actor, "default target", target, "submissions that name no target go here");
        });
    }

    /** Runs that are already queued or under way go on. */
    public void setReadOnly(String name, boolean readOnly, @Nullable String reason) {
        store.update(tx -> {
            // A teammate's computer is known only by what is recorded on it.
            boolean recorded = TargetId.parse(name).isLocal()
                    && (new TargetTable(tx).readOnly().contains(name)
                            || !new SubmissionSearch(tx).on(name).isEmpty());
            String target = recorded ? name : targets.named(name).name();
            if (new TargetTable(tx).readOnly().contains(target) != readOnly) {
                new TargetTable(tx).setReadOnly(target, readOnly);
                new EventTable(tx)
                        .add(
                                actor,
                                readOnly ? "read-only" : "writable",
                                target,
                                requireNonNullElse(
                                        reason, readOnly ? "actions are disabled" : "actions are allowed again"));
            }
        });
    }

    void requireWritable(String name) {
        store.read(tx -> {
            new TargetTable(tx).requireWritable(name);
            return name;
        });
    }

    /** A file or an address may move. If it led somewhere else, a teardown would find nothing and call that gone. */
    private void requireSamePlace(ClusterSettings settings) {
        List<Submission> uploaded = store.read(tx -> new SubmissionSearch(tx)
                .on(settings.name()).stream()
                        .map(id -> new SubmissionSearch(tx).state(id).submission())
                        .filter(submission -> submission.manifest() != null)
                        .toList());
        try (Cluster cluster = targets.connect(settings)) {
            for (Submission submission : uploaded) {
                boolean found = store.read(tx -> new WeightsTable(tx).of(submission))
                                .map(cluster.weights()::exists)
                                .orElse(true)
                        && (submission.endpoint() == null
                                || submission.notAnswering()
                                || cluster.servers()
                                        .exists(submission.deploymentName().value()));
                if (!found) {
                    throw new BadInputException(
                            "With that kubeconfig and endpoint, the server or the weights of " + submission.id()
                                    + " are not found, so nothing was changed. Tear it down first, or add another target.");
                }
            }
        }
    }

    private void abandon(Transaction tx, SubmissionState state) {
        SubmissionId id = state.id();
        if (state.submission().isProtected()) {
            throw new BadInputException(id + " is protected, so nothing was done. Unprotect it first.");
        }
        new RunTable(tx).cancel(state.runs());
        DeploymentName deployment = state.submission().deploymentName();
        var weights = new WeightsTable(tx);
        weights.of(state.submission()).ifPresent(held -> weights.release(held, deployment));
        new DeploymentTable(tx).setReleased(deployment);
        new HoldTable(tx).drop(deployment, id);
        new SubmissionTable(tx)
                .setStatus(
                        id,
                        Status.TORNDOWN,
                        null,
                        actor,
                        "abandoned with its target; nothing was deleted or seen gone");
    }

    private static void requireNone(List<SubmissionId> users, String name, String consequence, String otherWay) {
        if (!users.isEmpty()) {
            throw new BadInputException(name + " still holds "
                    + users.stream().limit(5).map(SubmissionId::toString).collect(joining(", "))
                    + (users.size() > 5 ? " and " + (users.size() - 5) + " more" : "") + ", so " + consequence
                    + ". Tear " + (users.size() == 1 ? "it" : "them") + " down first." + otherWay);
        }
    }
}
