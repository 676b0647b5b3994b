package dev.paddock.services.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.run.SetbackException;
import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and reads kubeconfig files. A parser's message is never passed on, because it may quote a credential. */
public final class Kubeconfig {
    private static final long MAX_BYTES = 20_000_000;

    private Kubeconfig() {}

    /** The files that kubectl would read. */
    public static List<Path> defaults(Map<String, String> environment) {
        String listed = environment.getOrDefault("KUBECONFIG", "");
        return listed.isBlank()
                ? List.of(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".kube", "config"))
                : Stream.of(listed.split(File.pathSeparator))
                        .filter(file -> !file.isBlank())
                        .map(file -> Path.of(file).toAbsolutePath())
                        .toList();
    }

    /** The names of the file's contexts; none if it cannot be read. */
    public static List<String> contexts(Path file) {
        return parse(file).stream()
                .flatMap(config -> requireNonNullElse(config.getContexts(), List.<NamedContext>of()).stream())
                .filter(Objects::nonNull)
                .map(NamedContext::getName)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Why the context cannot be used, if it cannot. */
    public static Optional<String> obstacle(Path file, String context) {
        Config config = parse(file).orElse(null);
        if (config == null) {
            return Optional.of(
                    Files.exists(file)
                            ? file + " cannot be read as a kubeconfig (`kubectl config view` says why)"
                            : "there is no file " + file);
        }
        List<String> contexts = contexts(file);
        // fabric8 would silently take the current context instead, which may be another cluster.
        if (!contexts.contains(context)) {
            return Optional.of(file + " has no context " + context
                    + (contexts.isEmpty()
                            ? ""
                            : "; it has " + contexts.stream().limit(20).collect(joining(", "))));
        }
        // And for a context with no server it would aim at the in-cluster address.
        boolean hasServer = config.getContexts().stream()
                .filter(named -> named != null && context.equals(named.getName()) && named.getContext() != null)
                .anyMatch(named -> requireNonNullElse(config.getClusters(), List.<NamedCluster>of()).stream()
                        .anyMatch(cluster -> cluster != null
                                && Objects.equals(
                                        cluster.getName(), named.getContext().getCluster())
                                && cluster.getCluster() != null
                                && !requireNonNullElse(cluster.getCluster().getServer(), "")
                                        .isBlank()));
        return hasServer ? Optional.empty() : Optional.of(file + " does not give the server of the context " + context);
    }

    /** Backed by the file, so that fabric8 reads it, and runs its sign-in helper, again when a token has expired. */
    static io.fabric8.kubernetes.client.Config load(Path file, String context) {
        obstacle(file, context).ifPresent(why -> {
            throw SetbackException.blocked(
                    "The kubeconfig cannot be used: " + why + ".", "Restore it, or change the target's kubeconfig.");
        });
        try {
            return io.fabric8.kubernetes.client.Config.fromKubeconfig(context, file.toFile());
        } catch (RuntimeException e) {
            throw SetbackException.blocked(
                    "The sign-in helper of the context " + context + " could not be run.",
                    "Check that `kubectl --context " + context
                            + " get pods` works. A window opened from the desktop may have a shorter PATH, so give the helper's full path in the kubeconfig.");
        }
    }

    private static Optional<Config> parse(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() > MAX_BYTES) {
            return Optional.empty();
        }
        try {
            return Optional.of(KubeConfigUtils.parseConfig(file.toFile()));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }
}
