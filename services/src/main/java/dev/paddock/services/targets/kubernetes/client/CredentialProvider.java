package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.engine.StageException;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.targets.Outage;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a kubeconfig user's current credential, from its fields, its files or its sign-in helper. Not thread-safe. */
final class CredentialProvider implements AutoCloseable {
    /** Kubernetes rotates a mounted token well before it expires. */
    private static final Duration FILES_KEPT = Duration.ofMinutes(1);

    private final KubeContext context;
    private final SignInHelper helper;
    private final InstantSource clock;
    private @Nullable Credential current;

    CredentialProvider(KubeContext context, Map<String, String> environment, InstantSource clock) {
        this.context = context;
        this.helper = new SignInHelper(context, environment, SignInHelper.TIMEOUT, clock);
        this.clock = clock;
    }

    Credential credential(Duration patience) throws InterruptedException {
        if (current == null || !clock.instant().isBefore(current.expires())) {
            current = obtain(patience);
        }
        return current;
    }

    /** For a credential that the cluster has refused, unless it has been replaced since. */
    void forget(Credential refused) {
        if (refused.equals(current)) {
            current = null;
        }
    }

    @Override
    public void close() {
        helper.close();
    }

    private Credential obtain(Duration patience) throws InterruptedException {
        String token = file("tokenFile")
                .map(String::strip)
                .or(() -> context.user().text("token"))
                .orElse(null);
        String certificate = pem("client-certificate").orElse(null);
        // As in kubectl, a credential that is written down spares the helper.
        return token == null
                        && certificate == null
                        && context.user().fields().path("exec").isObject()
                ? helper.credential(patience)
                : new Credential(
                        token,
                        certificate,
                        pem("client-key").orElse(null),
                        clock.instant().plus(FILES_KEPT));
    }

    private Optional<String> pem(String field) {
        try {
            return context.user()
                    .text(field + "-data")
                    .map(data -> new String(Base64.getMimeDecoder().decode(data), UTF_8))
                    .or(() -> file(field));
        } catch (IllegalArgumentException e) {
            throw StageException.blocked(
                    "The " + field + "-data of the context " + context.name() + " is not Base64.",
                    "Fetch a fresh kubeconfig.");
        }
    }

    private Optional<String> file(String field) {
        return context.user().path(field).map(file -> {
            try {
                return Files.readString(file);
            } catch (IOException e) {
                throw StageException.blocked(
                        "The " + field + " of the context " + context.name() + ", " + file + ", cannot be read: "
                                + SafeFiles.reason(e) + ".",
                        "Sign in again, or correct the kubeconfig." + Outage.KEEPS_TRYING);
            }
        });
    }
}
