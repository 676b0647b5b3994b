package dev.paddock.services.operations;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.cluster.Check;
import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.kubernetes.Kubeconfig;
import dev.paddock.services.store.Store;
import dev.paddock.services.store.Transaction;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.Targets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adding, changing, checking and removing targets. */
public final class TargetSetup {
    /** @param settings null for the local target */
    public record Entry(
            String name, boolean isDefault, @Nullable ClusterSettings settings, List<RuntimeOffer> runtimes) {
        public String describe() {
            return settings == null
                    ? "this computer"
                    : settings.text(TargetField.CONTEXT) + " / " + settings.text(TargetField.NAMESPACE);
        }
    }

    private final Store store;
    private final Targets targets;
    private final Map<String, String> environment;

    TargetSetup(Store store, Targets targets, Map<String, String> environment) {
        this.store = store;
        this.targets = targets;
        this.environment = environment;
    }

    public List<Entry> list() {
        Optional<String> chosen = targets.defaultName();
        return targets.names().stream()
                .map(name -> new Entry(
                        name,
                        chosen.equals(Optional.of(name)),
                        store.read(tx -> tx.targets().find(name)).orElse(null),
                        targets.named(name).runtimes()))
                .toList();
    }

    /** @throws BadInputException if there is no such cluster */
    public ClusterSettings settings(String name) {
        return targets.settings(name);
    }

    /** The contexts in a kubeconfig, or, for empty text, in those that kubectl would read. */
    public List<String> contexts(String kubeconfig) {
        return files(kubeconfig).stream()
                .flatMap(file -> Kubeconfig.contexts(file).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * Checks values without the network. The kubeconfig is pinned to one file, because a window that is opened from
     * the desktop does not have the shell's KUBECONFIG.
     *
     * @throws InvalidFieldsException with every mistake
     */
    public ClusterSettings read(String name, Map<String, String> values) {
        String context = values.getOrDefault(TargetField.CONTEXT.key(), "").strip();
        List<Path> files = files(values.getOrDefault(TargetField.KUBECONFIG.key(), ""));
        Path kubeconfig = files.stream()
                .filter(file -> Kubeconfig.contexts(file).contains(context))
                .findFirst()
                .orElse(files.getFirst());
        var pinned = new HashMap<>(values);
        pinned.put(TargetField.KUBECONFIG.key(), kubeconfig.toString());
        return ClusterSettings.read(name, pinned, (settings, fields) -> {
            if (name.equals(Submission.LOCAL_TARGET)) {
                fields.reject(ClusterSettings.NAME, "is taken by this computer; choose another");
            }
            if (!context.isEmpty()) {
                Kubeconfig.obstacle(kubeconfig, context)
                        .ifPresent(why -> fields.reject(
                                (Kubeconfig.contexts(kubeconfig).isEmpty()
                                                ? TargetField.KUBECONFIG
                                                : TargetField.CONTEXT)
                                        .key(),
                                why));
            }
            settings.values().forEach((key, value) -> {
                if (store.secrets().appearIn(value)) {
                    fields.reject(key, "holds a token, which must not be stored; put it in a Secret");
                }
            });
        });
    }

    public void add(ClusterSettings settings) {
        store.update(tx -> {
            if (tx.targets().find(settings.name()).isPresent()) {
                throw new BadInputException(
                        "There is already a target " + settings.name() + ". Change it, or choose another name.");
            }
            tx.targets().save(settings);
        });
    }

    /** It applies to what is created from now on. */
    public void change(ClusterSettings settings) {
        store.update(tx -> {
            ClusterSettings before = targets.settings(settings.name());
            Stream.of(TargetField.values())
                    .filter(field -> field.locatesResources() && !before.is(field, settings.text(field)))
                    .findFirst()
                    .ifPresent(
                            field -> requireUnused(tx, settings.name(), "its " + field.key() + " cannot be changed"));
            tx.targets().save(settings);
        });
    }

    /** Forgets it. Nothing on the cluster is touched, and its submissions' records stay. */
    public void remove(String name) {
        store.update(tx -> {
            targets.settings(name);
            requireUnused(tx, name, "it cannot be removed");
            tx.targets().remove(name);
        });
    }

    public void setDefault(String name) {
        store.update(tx -> tx.targets().setDefault(targets.named(name).name()));
    }

    public List<Check> doctor(String name) {
        return redacted(targets.named(name).doctor());
    }

    /** For settings that have not been saved. */
    public List<Check> doctor(ClusterSettings settings) {
        try (Cluster cluster = targets.connect(settings)) {
            return redacted(cluster.doctor());
        }
    }

    private List<Check> redacted(List<Check> checks) {
        return checks.stream()
                .map(check ->
                        new Check(check.name(), check.result(), store.secrets().redact(check.detail()), check.fix()))
                .toList();
    }

    private static void requireUnused(Transaction tx, String name, String consequence) {
        List<SubmissionId> users = tx.targets().users(name);
        if (!users.isEmpty()) {
            throw new BadInputException(name + " still holds "
                    + users.stream().limit(5).map(SubmissionId::toString).collect(joining(", "))
                    + (users.size() > 5 ? " and " + (users.size() - 5) + " more" : "") + ", so " + consequence
                    + ". Tear " + (users.size() == 1 ? "it" : "them") + " down first.");
        }
    }

    private List<Path> files(String kubeconfig) {
        try {
            return kubeconfig.isBlank()
                    ? Kubeconfig.defaults(environment)
                    : List.of(Path.of(kubeconfig
                                    .strip()
                                    .replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home"))))
                            .toAbsolutePath()
                            .normalize());
        } catch (InvalidPathException e) {
            throw new BadInputException("The kubeconfig's name holds a character that no file can have.");
        }
    }
}
