package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.targets.Outage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kubeconfig's exec plugin by client-go's protocol, with no terminal. One run serves every caller, and goes on
 * when they stop waiting, since a person may be signing in through a browser.
 */
final class SignInHelper implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofMinutes(3);

    /** A helper that fails is not run again for every call, since each run may open a browser. */
    private static final Duration FAILURE_KEPT = Duration.ofSeconds(10);

    private static final int MAX_OUTPUT_BYTES = 1_000_000;
    private static final int MAX_QUOTE = 400;

    private final KubeContext context;
    private final JsonNode exec;
    private final Map<String, String> environment;
    private final Duration timeout;
    private final InstantSource clock;

    private volatile @Nullable Process process;
    private volatile String lastWords = "";
    private volatile Instant failedAt = Instant.MIN;
    private @Nullable CompletableFuture<Credential> run;

    SignInHelper(KubeContext context, Map<String, String> environment, Duration timeout, InstantSource clock) {
        this.context = context;
        this.exec = context.user().fields().path("exec");
        this.environment = environment;
        this.timeout = timeout;
        this.clock = clock;
    }

    /** A new credential. Callers take turns. */
    Credential credential(Duration patience) throws InterruptedException {
        if (run == null || (run.isCompletedExceptionally() && clock.instant().isAfter(failedAt.plus(FAILURE_KEPT)))) {
            run = CompletableFuture.supplyAsync(this::execute, Thread::startVirtualThread);
        }
        try {
            Credential credential = run.get(patience.toMillis(), TimeUnit.MILLISECONDS);
            run = null;
            return credential;
        } catch (TimeoutException e) {
            throw StageException.blocked(
                    title() + " has not finished." + said(),
                    "It may be waiting for you in a browser." + Outage.KEEPS_TRYING);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof StageException failure ? failure : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        Optional.ofNullable(process).ifPresent(running -> {
            List<ProcessHandle> children = running.descendants().toList();
            running.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        });
    }

    private Credential execute() {
        lastWords = "";
        try {
            Process started = builder().start();
            process = started;
            started.getOutputStream().close();
            var output = new FutureTask<>(() -> started.getInputStream().readNBytes(MAX_OUTPUT_BYTES));
            Thread.startVirtualThread(output);
            Thread errors = Thread.startVirtualThread(() -> listen(started));
            if (!started.waitFor(timeout)) {
                throw failure("gave no answer within " + Units.duration(timeout) + ", and was stopped.");
            }
            // A browser that it opened may keep its streams open.
            errors.join(Duration.ofSeconds(1));
            if (started.exitValue() != 0) {
                throw failure("failed with exit code " + started.exitValue() + ".");
            }
            process = null;
            return read(Json.MAPPER.readTree(output.get(timeout.toMillis(), TimeUnit.MILLISECONDS)));
        } catch (JsonProcessingException | DateTimeParseException | ExecutionException | TimeoutException e) {
            // Its output may be a credential all the same, so it is not quoted.
            throw failure("did not print an ExecCredential.");
        } catch (IOException e) {
            throw failure("could not be run: " + SafeFiles.reason(e) + ".");
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } finally {
            close();
        }
    }

    private ProcessBuilder builder() {
        String command = exec.path("command").asText();
        Path program = Launch.find(
                        command.contains("/")
                                ? context.user().file().resolveSibling(command).toString()
                                : command,
                        environment)
                .orElseThrow(
                        () -> StageException.blocked(
                                title() + " is not installed, or not on Paddock's PATH.",
                                (exec.has("installHint")
                                                ? Sentences.of(
                                                                exec.path("installHint")
                                                                        .asText(),
                                                                MAX_QUOTE) + " "
                                                : "")
                                        + "A window opened from the desktop may have a shorter PATH, so give the helper's full path in the kubeconfig."));
        var builder = new ProcessBuilder(Stream.concat(
                        Stream.of(program.toString()),
                        exec.path("args").valueStream().map(JsonNode::asText))
                .toList());
        builder.environment().clear();
        builder.environment().putAll(environment);
        exec.path("env")
                .forEach(variable -> builder.environment()
                        .put(
                                variable.path("name").asText(),
                                variable.path("value").asText()));
        builder.environment().put("KUBERNETES_EXEC_INFO", request());
        return builder;
    }

    private String request() {
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("apiVersion", exec.path("apiVersion").asText())
                .put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", false);
        if (exec.path("provideClusterInfo").asBoolean()) {
            ObjectNode cluster = context.cluster().fields().deepCopy();
            cluster.path("extensions")
                    .valueStream()
                    .filter(extension -> extension.path("name").asText().equals("client.authentication.k8s.io/exec"))
                    .forEach(extension -> cluster.set("config", extension.path("extension")));
            context.cluster().path("certificate-authority").ifPresent(file -> {
                try {
                    cluster.put("certificate-authority-data", Files.readAllBytes(file));
                } catch (IOException e) {
                    throw failure("cannot be given " + file + ": " + SafeFiles.reason(e) + ".");
                }
            });
            spec.set("cluster", cluster.without(List.of("extensions", "certificate-authority")));
        }
        return Json.write(request);
    }

    private void listen(Process started) {
        try (var errors = started.errorReader(UTF_8)) {
            var buffer = new char[MAX_QUOTE];
            for (int count = errors.read(buffer); count >= 0; count = errors.read(buffer)) {
                String all = lastWords + new String(buffer, 0, count);
                lastWords = all.substring(Math.max(0, all.length() - MAX_QUOTE));
            }
        } catch (IOException e) {
            // It has been stopped.
        }
    }

    private Credential read(JsonNode answer) {
        JsonNode status = answer.path("status");
        Function<String, Optional<String>> text =
                field -> Optional.ofNullable(status.path(field).textValue()).filter(value -> !value.isBlank());
        if (text.apply("token").isEmpty() && text.apply("clientCertificateData").isEmpty()) {
            throw failure("printed neither a token nor a certificate.");
        }
        return new Credential(
                text.apply("token").orElse(null),
                text.apply("clientCertificateData").orElse(null),
                text.apply("clientKeyData").orElse(null),
                text.apply("expirationTimestamp")
                        .map(time -> OffsetDateTime.parse(time).toInstant())
                        .orElse(Instant.MAX));
    }

    private StageException failure(String what) {
        failedAt = clock.instant();
        return StageException.blocked(
                title() + " " + what + said(),
                "Sign in again, so that `kubectl --context " + context.name() + " get pods` works with no prompt."
                        + Outage.KEEPS_TRYING);
    }

    private String title() {
        return "The sign-in helper " + exec.path("command").asText() + " of the context " + context.name();
    }

    private String said() {
        return lastWords.isBlank() ? "" : " It said: " + Sentences.of(lastWords, MAX_QUOTE);
    }
}
