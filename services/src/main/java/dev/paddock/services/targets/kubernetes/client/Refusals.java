package dev.paddock.services.targets.kubernetes.client;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.Outage;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * Turns a failed call into a cause, a next step, and whether waiting will help.
 *
 * @param kubectl the command that reaches the cluster as Paddock does
 */
record Refusals(String kubectl, String context, String namespace, Outage outage) {
    private static final int MAX_MESSAGE_LENGTH = 500;

    void answered() {
        outage.over();
    }

    StageException silence(Duration waited) {
        return outage.goesOn(
                "The cluster " + context + " gave no answer within " + Units.duration(waited) + ".",
                "Check the network or VPN." + Outage.KEEPS_TRYING);
    }

    /** A request with no credential goes out as nobody's. */
    static boolean signedOut(Throwable failure) {
        return failure instanceof KubernetesClientException refusal
                && (refusal.getCode() == HttpURLConnection.HTTP_UNAUTHORIZED
                        || said(failure).contains("system:anonymous"));
    }

    RuntimeException explain(Throwable failure) {
        if (failure instanceof StageException known) {
            return known;
        }
        if (!(failure instanceof KubernetesClientException || failure instanceof UncheckedIOException)) {
            return new IllegalStateException(failure);
        }
        int code = failure instanceof KubernetesClientException refusal ? refusal.getCode() : 0;
        String said = said(failure);
        if (signedOut(failure)) {
            return StageException.blocked(
                    "The cluster " + context + " no longer accepts your credentials (" + code + ").",
                    "Sign in again, so that `" + kubectl + " get pods` works." + Outage.KEEPS_TRYING);
        }
        if (causes(failure)
                .anyMatch(cause ->
                        cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException)) {
            return StageException.blocked(
                    "The certificate of the cluster " + context + " does not match the kubeconfig.",
                    "Fetch a fresh kubeconfig. Behind a tunnel or a proxy, it needs the certificate's name as tls-server-name."
                            + Outage.KEEPS_TRYING);
        }
        // An API server that has just restarted forbids everything until it has loaded its roles.
        if (code <= 0 || code == 429 || code >= 500 || (code == HttpURLConnection.HTTP_FORBIDDEN && outage.fresh())) {
            return outage.goesOn(
                    "The cluster " + context + (code <= 0 ? " cannot be reached: " : " is not working: ") + said,
                    (said.contains("webhook")
                                    ? "Check the controller behind that webhook."
                                    : "Check the network or VPN.")
                            + Outage.KEEPS_TRYING);
        }
        return switch (code) {
            case HttpURLConnection.HTTP_FORBIDDEN ->
                StageException.blocked(
                        "The cluster refused: " + said,
                        (said.contains("cannot impersonate")
                                        ? "Correct as and as-groups in the kubeconfig, or have that right granted."
                                        : said.contains("exceeded quota")
                                                ? "Free something in " + namespace + ", or have its quota raised."
                                                : "Have an administrator grant what installer/rbac.yaml lists.")
                                + Outage.KEEPS_TRYING);
            case HttpURLConnection.HTTP_NOT_FOUND ->
                StageException.blocked(
                        "The cluster lacks something: " + said,
                        "Check that the namespace exists, and KServe if the target asks for it." + Outage.KEEPS_TRYING);
            case HttpURLConnection.HTTP_CONFLICT ->
                new StageException(new Outcome.Waiting(new Problem(
                        "The cluster is still busy with an earlier change: " + said, Outage.KEEPS_TRYING.strip())));
            default ->
                StageException.failed(
                        "The cluster rejected the request: " + said, "Correct the target's settings, and retry.");
        };
    }

    static String said(Throwable failure) {
        String text = failure instanceof KubernetesClientException refusal
                        && refusal.getStatus() != null
                        && refusal.getStatus().getMessage() != null
                ? refusal.getStatus().getMessage()
                : causes(failure)
                        .map(Throwable::getMessage)
                        .filter(Objects::nonNull)
                        .reduce((_, inner) -> inner)
                        .orElse("the connection was closed");
        return Sentences.of(text, MAX_MESSAGE_LENGTH);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }
}
