package dev.paddock.services.targets.kubernetes.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.SafeFiles;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One or more kubeconfig files, merged as kubectl merges them: the first to have a name wins. A parser's message is
 * never passed on, because it may quote a credential.
 */
public record Kubeconfig(List<Path> files) {
    private static final long MAX_BYTES = 20_000_000;
    private static final int MAX_NAMED = 20;
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    /** The files that kubectl would read. */
    public static Kubeconfig defaults(Map<String, String> environment) {
        String listed = environment.getOrDefault("KUBECONFIG", "");
        return listed.isBlank()
                ? new Kubeconfig(List.of(
                        Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".kube", "config")))
                : of(listed, Path.of(""));
    }

    /**
     * @param listed one file, or several as in KUBECONFIG
     * @param folder where a relative name begins
     */
    public static Kubeconfig of(String listed, Path folder) {
        try {
            Function<String, Path> resolve = name ->
                    folder.resolve(SafeFiles.expandHome(name)).toAbsolutePath().normalize();
            return new Kubeconfig(
                    Files.isRegularFile(resolve.apply(listed))
                            ? List.of(resolve.apply(listed))
                            : Stream.of(listed.split(File.pathSeparator))
                                    .filter(name -> !name.isBlank())
                                    .map(resolve)
                                    .toList());
        } catch (InvalidPathException e) {
            throw new BadInputException("The kubeconfig's name holds a character that no file can have.");
        }
    }

    /** The names of the contexts in those of the files that can be read. */
    public List<String> contexts() {
        return files.stream()
                .flatMap(file -> parse(file).stream())
                .flatMap(config -> config.path("contexts").valueStream())
                .map(context -> context.path("name").asText(""))
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    /** The one that kubectl would use. */
    public Optional<String> currentContext() {
        return files.stream()
                .flatMap(file -> parse(file).stream())
                .map(config -> config.path("current-context").asText(""))
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    /** Why the context cannot be used, if it cannot. */
    public Optional<String> obstacle(String context) {
        try {
            context(context);
            return Optional.empty();
        } catch (UnusableException e) {
            return Optional.of(e.why);
        }
    }

    /** Only the files that give the context, its cluster and its user, if it can be used. */
    public Kubeconfig narrowedTo(String context) {
        try {
            List<Path> needed = context(context).files();
            return new Kubeconfig(
                    files.stream().filter(needed::contains).distinct().toList());
        } catch (UnusableException e) {
            return this;
        }
    }

    /** The namespace that the context names, if it can be used and names one. */
    public Optional<String> namespaceOf(String context) {
        try {
            return context(context).context().text("namespace");
        } catch (UnusableException e) {
            return Optional.empty();
        }
    }

    /** As KUBECONFIG would list them. */
    @Override
    public String toString() {
        return files.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    /** Changes whenever one of the files does. */
    List<String> version() {
        return files.stream()
                .map(Path::toFile)
                .map(file -> file.lastModified() + " " + file.length())
                .toList();
    }

    /** fabric8 would take the current context for a missing one, and the in-cluster address for a missing server. */
    KubeContext context(String name) throws UnusableException {
        var parsed = new LinkedHashMap<Path, JsonNode>();
        for (Path file : files) {
            if (Files.exists(file)) {
                parsed.put(
                        file,
                        parse(file)
                                .orElseThrow(() -> new UnusableException(
                                        file + " cannot be read as a kubeconfig (`kubectl config view` says why)")));
            }
        }
        if (parsed.isEmpty()) {
            throw new UnusableException("there is no file " + this);
        }
        KubeContext.Entry context = find(parsed, "context", name)
                .orElseThrow(() -> new UnusableException(this + " has no context " + name
                        + (contexts().isEmpty()
                                ? ""
                                : "; it has "
                                        + contexts().stream().limit(MAX_NAMED).collect(joining(", ")))));
        KubeContext.Entry cluster = context.text("cluster")
                .flatMap(named -> find(parsed, "cluster", named))
                .filter(entry -> entry.text("server").isPresent())
                .orElseThrow(() -> new UnusableException(this + " does not give the server of the context " + name));
        String userName = context.text("user").orElse("");
        KubeContext.Entry user = userName.isEmpty()
                ? new KubeContext.Entry(context.file(), MissingNode.getInstance())
                : find(parsed, "user", userName)
                        .orElseThrow(() -> new UnusableException("the user " + userName + " of the context " + name
                                + " is not in " + this + "; list every file that it needs, as in KUBECONFIG"));
        var found = new KubeContext(name, context, cluster, user);
        Optional<String> unsupported = found.unsupported();
        if (unsupported.isPresent()) {
            throw new UnusableException("the context " + name + " " + unsupported.get());
        }
        return found;
    }

    private static Optional<KubeContext.Entry> find(Map<Path, JsonNode> parsed, String kind, String name) {
        return parsed.entrySet().stream()
                .flatMap(file -> file.getValue()
                        .path(kind + "s")
                        .valueStream()
                        .filter(named -> named.path("name").asText().equals(name))
                        .map(named -> new KubeContext.Entry(file.getKey(), named.path(kind))))
                .findFirst();
    }

    private static Optional<JsonNode> parse(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() > MAX_BYTES) {
            return Optional.empty();
        }
        try {
            // kubectl passes over an empty file.
            return Optional.of(
                    file.toFile().length() == 0
                            ? MissingNode.getInstance()
                            : SERIALIZATION.convertValue(KubeConfigUtils.parseConfig(file.toFile()), JsonNode.class));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    static final class UnusableException extends Exception {
        final String why;

        UnusableException(String why) {
            super(why);
            this.why = why;
        }
    }
}
