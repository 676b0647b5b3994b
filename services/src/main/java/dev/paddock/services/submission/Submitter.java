package dev.paddock.services.submission;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a spec into a submission with a queued run. Nothing here touches the network. */
public final class Submitter {
    /**
     * A spec that has passed every check that needs no network, and the id it would get now.
     *
     * @param joins the deployment whose server it is to share; null for one of its own
     */
    public record Draft(
            SubmissionId id,
            String target,
            Spec spec,
            boolean namesFormatter,
            @Nullable DeploymentName joins) {
        /** The same, to run on a submission's server. */
        public Draft sharing(Submission host) {
            return new Draft(id, target, spec, namesFormatter, host.deploymentName());
        }

        /** What deploying it would create, in words. */
        public List<String> resources() {
            return joins != null
                    ? List.of("no weights, job or server, since it shares the server " + joins)
                    : List.of(
                            "weights of " + spec.modelRepo() + " with quantization " + spec.quantization()
                                    + ", unless they are already prepared",
                            "job " + spec.jobName(DeploymentName.createdFor(id)) + ", to prepare them",
                            "server " + DeploymentName.createdFor(id));
        }
    }

    /** The model that an empty workspace offers, small enough to deploy in about a minute on two cores. */
    public static final String STARTER_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

    public static final Map<String, Object> STARTER = Map.of(
            "model_repo",
            STARTER_MODEL,
            "runtime",
            "embedded",
            "formatter",
            "chatml",
            "generation_params",
            Map.of("best_of", 2, "temperature", 0.7));

    public static final String PLAIN_WARNING =
            "This looks like an instruct model, and the plain formatter is not what it was trained on. Set formatter to chat_template to use its own.";

    /** Until the check has read its files, only its name can tell. */
    private static final Pattern INSTRUCT = Pattern.compile("(?i)instruct|[-_](chat|it)($|[-_])");

    private final Store store;
    private final Targets targets;
    private final String actor;

    public Submitter(Store store, Targets targets, String actor) {
        this.store = store;
        this.targets = targets;
        this.actor = actor;
    }

    public List<RuntimeOffer> runtimes(@Nullable String target) {
        return targets.named(target).runtimes();
    }

    /**
     * @param target null for the default
     * @throws InvalidFieldsException with every mistake
     */
    public Draft draft(Map<?, ?> document, @Nullable String target) {
        Target chosen = targets.deployable(target);
        Spec spec = SpecReader.read(
                Documents.overlay(Map.of("developer_uid", actor), document),
                (read, fields) -> checkFor(chosen, read, fields));
        return new Draft(
                store.read(tx -> new SubmissionTable(tx).nextId(spec)),
                chosen.name(),
                spec,
                document.keySet().stream().map(Fields::normalKey).anyMatch("formatter"::equals),
                null);
    }

    /** What would be created on a cluster, as far as can be known without looking at the model. */
    public Optional<String> preview(Draft draft) {
        return draft.joins() == null && targets.named(draft.target()) instanceof Cluster cluster
                ? Optional.of(cluster.preview(draft.id(), draft.spec()))
                : Optional.empty();
    }

    /** What its server was created from or, until it has come that far, the preview. */
    public Optional<String> manifest(Submission submission) {
        return Optional.ofNullable(submission.manifest())
                .or(() -> Optional.of(new Draft(submission.id(), submission.target(), submission.spec(), true, null))
                        .filter(draft -> targets.names().contains(draft.target()))
                        .flatMap(this::preview));
    }

    /** What the user should know before submitting it. */
    public List<String> warnings(Draft draft) {
        boolean misformatted = !draft.namesFormatter()
                && INSTRUCT.matcher(draft.spec().sourceName()).find();
        return Stream.concat(
                        store.read(tx -> new SubmissionTable(tx).rankingRule()).warning(draft.spec()).stream(),
                        Stream.of(PLAIN_WARNING).filter(_ -> misformatted))
                .toList();
    }

    public SubmissionId submit(Draft draft) {
        return store.write(tx -> create(tx, draft, "submitted"));
    }

    public SubmissionId create(Transaction tx, Draft draft, String reason) {
        new TargetTable(tx).requireWritable(draft.target());
        // The target may have been removed since the draft was made.
        TargetId target = targets.named(draft.target()).id();
        Submission created = new SubmissionTable(tx).create(draft.spec(), target, actor, reason);
        new RunTable(tx).enqueue(LifecyclePipeline.request(Lifecycle.DEPLOY, created, actor, reason));
        return created.id();
    }

    /** @throws ConflictException unless it can share that submission's server */
    public SubmissionId createSharing(Transaction tx, SubmissionId with, Draft draft, String reason) {
        new TargetTable(tx).requireWritable(draft.target());
        // No release can take the server between this look and the commit.
        Optional.ofNullable(new SubmissionTable(tx).get(with).deployment())
                .ifPresent(deployment -> tx.lock(deployment.name()));
        Submission host = new SubmissionTable(tx).get(with);
        Sharing.obstacle(host, draft).ifPresent(why -> {
            throw cannotShare(why);
        });
        Submission created =
                new SubmissionTable(tx).createBeside(host, draft.spec(), actor, reason + ", sharing its server");
        new RunTable(tx).enqueue(LifecyclePipeline.request(Lifecycle.DEPLOY, created, actor, reason));
        Sharing.makeWayFor(tx, created);
        return created.id();
    }

    static ConflictException cannotShare(String why) {
        return new ConflictException(new Problem(
                "The server cannot be shared. " + why, "Submit it without sharing, to give it a server of its own."));
    }

    /**
     * Makes {@code model_repo} absolute where it names a folder. As in Transformers, a folder that exists wins over a
     * repository of the same name.
     */
    public static Map<?, ?> resolveFolder(Map<?, ?> document, Path base) {
        var resolved = new LinkedHashMap<Object, Object>(document);
        for (var field : resolved.entrySet()) {
            if (Fields.normalKey(field.getKey()).equals("model_repo")
                    && field.getValue() instanceof String repo
                    && !repo.isBlank()) {
                field.setValue(asFolder(repo, base).orElse(repo));
            }
        }
        return resolved;
    }

    private static Optional<String> asFolder(String repo, Path base) {
        try {
            Path folder =
                    base.resolve(SafeFiles.expandHome(repo)).toAbsolutePath().normalize();
            return Optional.of(folder.toString())
                    .filter(_ -> Files.isDirectory(folder) || Spec.isFolder(repo) || repo.startsWith("."));
        } catch (InvalidPathException e) {
            throw new BadInputException("model_repo holds a character that no repository or folder can have.");
        }
    }

    private void checkFor(Target target, Spec spec, Fields fields) {
        Documents.flatten(spec.toDocument()).forEach((path, value) -> {
            if (store.secrets().appearIn(value.toString())) {
                fields.reject(path, "holds a token, which must not be stored; set HF_TOKEN in the environment instead");
            }
        });
        if (spec.fromFolder() && target instanceof Cluster) {
            fields.reject(
                    "model_repo",
                    "is a folder, which a cluster cannot reach; push it to a Hub repository, which may be private");
        } else if (spec.fromFolder() && (spec.sourceName().isEmpty() || !new File(spec.modelRepo()).isDirectory())) {
            fields.reject(
                    "model_repo",
                    "there is no model folder " + spec.modelRepo()
                            + (spec.modelRepo().endsWith(".gguf")
                                    ? "; give the folder, and the file's name as model_file"
                                    : ""));
        }
        checkServing(target, spec.serving(), fields);
        List<RuntimeOffer> offers = target.runtimes();
        if (requireOneOf(
                offers.stream().map(RuntimeOffer::platform).distinct().toList(),
                spec.platform(),
                "platform",
                "on " + target.name(),
                fields)) {
            offers = offers.stream()
                    .filter(offer -> offer.platform().equals(spec.platform()))
                    .toList();
        }
        if (spec.runtime() != null
                && requireOneOf(
                        offers.stream().map(RuntimeOffer::name).toList(),
                        spec.runtime(),
                        "runtime",
                        "on " + target.name(),
                        fields)) {
            offers = offers.stream()
                    .filter(offer -> offer.name().equals(spec.runtime()))
                    .toList();
        }
        if (offers.size() == 1 && !offers.getFirst().installed()) {
            fields.reject(
                    spec.runtime() == null ? "platform" : "runtime",
                    "is not installed; " + offers.getFirst().absence());
        }
        if (offers.getFirst().quantizations().isEmpty()) {
            if (spec.quantization().equals(Spec.UNQUANTIZED)
                    || !spec.quantization().matches("[a-z0-9][\\w.-]{0,39}")) {
                fields.reject("quantization", "must name one of the converter's profiles, such as s0 or q4");
            }
            return;
        }
        requireOneOf(
                offers.stream()
                        .flatMap(offer -> offer.quantizations().stream())
                        .distinct()
                        .toList(),
                spec.quantization(),
                "quantization",
                offers.size() == 1 ? "with " + offers.getFirst().name() : "on " + target.name(),
                fields);
    }

    private void checkServing(Target target, Serving serving, Fields fields) {
        Set<String> given = serving.toDocument().keySet();
        if (!(target instanceof Cluster)) {
            Stream.of("gpu_type", "image", "replicas")
                    .filter(key ->
                            given.contains(key) && !(key.equals("replicas") && Objects.equals(serving.replicas(), 1)))
                    .forEach(key -> fields.reject("serving." + key, "applies only on a cluster; remove it"));
        } else if (!targets.settings(target.name()).hasGpus()) {
            Stream.of("gpus", "gpu_type")
                    .filter(given::contains)
                    .forEach(key -> fields.reject(
                            "serving." + key,
                            "does not apply on " + target.name() + ", which runs on CPUs; remove it"));
        } else if (serving.gpus() != null
                && serving.gpus() > targets.settings(target.name()).number(TargetField.GPUS_PER_NODE)) {
            fields.reject(
                    "serving.gpus",
                    "must be at most " + targets.settings(target.name()).number(TargetField.GPUS_PER_NODE)
                            + ", the gpus_per_node of " + target.name());
        }
    }

    private static boolean requireOneOf(List<String> allowed, String value, String key, String where, Fields fields) {
        if (!allowed.contains(value)) {
            fields.reject(key, "must be " + String.join(" or ", allowed) + " " + where + ", not " + value);
        }
        return allowed.contains(value);
    }
}
