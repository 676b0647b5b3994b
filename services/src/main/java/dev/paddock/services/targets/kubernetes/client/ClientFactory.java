package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.ProxyServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientFactory;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Makes a client for a context, adding what fabric8 would drop: impersonation, the proxy and the TLS server name. */
final class ClientFactory extends OkHttpClientFactory {
    private static final Pattern CERTIFICATE =
            Pattern.compile("(?s)-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----");
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(?s)-----BEGIN ((?:EC |RSA )?PRIVATE KEY)-----.*?-----END \\1-----");

    private final KubeContext context;
    private final Optional<ProxyServer> proxy;

    ClientFactory(KubeContext context, Map<String, String> environment) {
        this.context = context;
        try {
            proxy = context.proxy().or(() -> ProxyServer.forServer(context.server(), environment));
        } catch (BadInputException e) {
            throw StageException.blocked(String.valueOf(e.getMessage()), "Change it, and start Paddock again.");
        }
    }

    /** @param token asked for each request, so that a new one needs no new client and breaks no tunnel */
    KubernetesClient create(String namespace, Credential credential, Supplier<@Nullable String> token) {
        Config config = Config.empty();
        boolean oidc = context.user().fields().has("auth-provider");
        if (oidc) {
            // fabric8 renews such a token itself, and saves it in the file as kubectl does.
            KubeConfigUtils.merge(
                    config,
                    context.name(),
                    context.files().stream()
                            .distinct()
                            .map(file -> KubeConfigUtils.parseConfig(file.toFile()))
                            .toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        } else {
            config.setOauthTokenProvider(token::get);
        }
        KubeContext.Entry cluster = context.cluster();
        boolean trusting = cluster.fields().path("insecure-skip-tls-verify").asBoolean();
        config.setMasterUrl(context.server().toString());
        config.setTrustCerts(trusting);
        config.setDisableHostnameVerification(trusting);
        config.setCaCertData(cluster.text("certificate-authority-data").orElse(null));
        config.setCaCertFile(
                cluster.path("certificate-authority").map(Path::toString).orElse(null));
        config.setUsername(context.user().text("username").orElse(null));
        config.setPassword(context.user().text("password").orElse(null));
        if (credential.certificate() != null) {
            setCertificate(config, credential.certificate(), requireNonNullElse(credential.key(), ""));
        }
        config.setNamespace(namespace);
        config.setUserAgent("paddock");
        // The engine tries again by itself, and meanwhile tells the user why it waits.
        config.setRequestRetryBackoffLimit(1);
        config.setWatchReconnectLimit(0);
        try {
            return new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(this)
                    .withHttpClientBuilderConsumer(
                            http -> http.addOrReplaceInterceptor("impersonation", impersonation()))
                    .build();
        } catch (KubernetesClientException e) {
            throw unreadable("certificate-authority or client-key");
        }
    }

    @Override
    protected void additionalConfig(OkHttpClient.Builder http) {
        proxy.ifPresent(server -> server.applyTo(http));
        context.cluster()
                .text("tls-server-name")
                .ifPresent(name -> TlsServerName.apply(http, context.server().host(), name));
    }

    private Interceptor impersonation() {
        List<Map.Entry<String, String>> headers = context.impersonation();
        return new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                headers.forEach(header -> builder.header(header.getKey(), header.getValue()));
            }
        };
    }

    /** A key in PKCS #8 does not say in its first line what kind it is, but its certificate does. */
    private void setCertificate(Config config, String pem, String key) {
        // One file may hold both.
        String certificate =
                CERTIFICATE.matcher(pem).results().map(MatchResult::group).collect(joining("\n"));
        Matcher block = PRIVATE_KEY.matcher(key);
        try {
            config.setClientKeyAlgo(CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(certificate.getBytes(UTF_8)))
                    .getPublicKey()
                    .getAlgorithm());
        } catch (CertificateException e) {
            throw unreadable("client-certificate");
        }
        if (!block.find()) {
            throw unreadable("client-key");
        }
        config.setClientCertData(Base64.getEncoder().encodeToString(certificate.getBytes(UTF_8)));
        config.setClientKeyData(Base64.getEncoder().encodeToString(block.group().getBytes(UTF_8)));
    }

    private StageException unreadable(String fields) {
        return StageException.blocked(
                "The " + fields + " of the context " + context.name() + " cannot be read.",
                "Certificates must be PEM, and a key RSA or EC with no passphrase. Fetch a fresh kubeconfig.");
    }
}
