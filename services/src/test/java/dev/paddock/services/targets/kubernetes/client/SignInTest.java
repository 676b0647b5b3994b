package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.testing.TunnelProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a kubeconfig signs in, as a server over TLS sees it. */
class SignInTest {
    private static final String NAME = "api.cluster.test";
    private static final HeldCertificate SERVER =
            new HeldCertificate.Builder().addSubjectAlternativeName(NAME).build();
    private static final HeldCertificate CLIENT =
            new HeldCertificate.Builder().commonName("lee").ecdsa256().build();
    private static final String HELPER = "{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./helper%s}}";

    @TempDir
    Path folder;

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin:/bin"));
    private HttpsServer server;
    private Api api;
    private volatile Headers headers;
    private volatile String caller;
    private volatile List<?> namesAskedFor;

    @BeforeEach
    void listen() throws IOException {
        var tls = new HandshakeCertificates.Builder()
                .heldCertificate(SERVER)
                .addTrustedCertificate(CLIENT.certificate())
                .build();
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls.sslContext()) {
            @Override
            public void configure(HttpsParameters parameters) {
                var wanted = getSSLContext().getDefaultSSLParameters();
                wanted.setWantClientAuth(true);
                parameters.setSSLParameters(wanted);
            }
        });
        server.createContext("/", exchange -> {
            try (exchange) {
                var session = (ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession();
                headers = exchange.getRequestHeaders();
                namesAskedFor = session.getRequestedServerNames();
                try {
                    caller = session.getPeerPrincipal().getName();
                } catch (SSLPeerUnverifiedException e) {
                    caller = headers.getFirst("Authorization");
                }
                int code = caller == null || caller.contains("revoked") ? 401 : 200;
                LoopbackServer.reply(
                        exchange,
                        code,
                        Map.of("apiVersion", "v1", "kind", code == 200 ? "PodList" : "Status", "code", code));
            }
        });
        server.start();
        Files.writeString(folder.resolve("ca.pem"), SERVER.certificatePem());
    }

    @AfterEach
    void stop() {
        Optional.ofNullable(api).ifPresent(Api::close);
        server.stop(0);
    }

    private Kubeconfig write(String cluster, String user) throws IOException {
        return new Kubeconfig(List.of(Files.writeString(folder.resolve("config"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: c, cluster: {certificate-authority: ca.pem, %s}}]
                contexts: [{name: prod, context: {cluster: c, user: u}}]
                users: [{name: u, user: %s}]
                """.formatted(cluster, user))));
    }

    private String direct() {
        return "server: 'https://127.0.0.1:" + server.getAddress().getPort() + "', tls-server-name: " + NAME;
    }

    private void connect(Kubeconfig kubeconfig) {
        api = new Api(kubeconfig, "prod", "models", environment, now::get);
    }

    private String callerAs(String user) throws IOException {
        connect(write(direct(), user));
        return caller();
    }

    private String caller() {
        api.ping();
        return caller;
    }

    private void helper(String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("helper"), "#!/bin/sh\ncd '" + folder + "'\n" + script),
                PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void aServerNameIsAskedForAndChecked() throws IOException {
        assertThat(callerAs("{token: t}")).isEqualTo("Bearer t");
        assertThat(namesAskedFor).isEqualTo(List.of(new SNIHostName(NAME)));

        write(direct() + ".other", "{token: t}");
        assertThatThrownBy(api::ping).hasMessageContainingAll("does not match", "tls-server-name");
    }

    @Test
    void everyRequestActsAsWhomTheContextNames() throws IOException {
        callerAs("{token: t, as: viewer, as-uid: '7', as-groups: [a, b], as-user-extra: {acme.test/team: [ml]}}");

        assertThat(headers.get("Impersonate-User")).containsExactly("viewer");
        assertThat(headers.get("Impersonate-Uid")).containsExactly("7");
        assertThat(headers.get("Impersonate-Group")).containsExactly("a", "b");
        assertThat(headers.get("Impersonate-Extra-acme.test%2Fteam")).containsExactly("ml");
    }

    @Test
    void aTokenFileIsReadAgainAsItRotates() throws IOException {
        Files.writeString(folder.resolve("token"), "first\n");
        assertThat(callerAs("{tokenFile: token}")).isEqualTo("Bearer first");

        Files.writeString(folder.resolve("token"), "second");
        now.set(Instant.EPOCH.plusSeconds(61));
        assertThat(caller()).isEqualTo("Bearer second");
    }

    @Test
    void anEllipticKeyInPkcs8SignsInFromAFileOrAHelper() throws IOException {
        Files.writeString(folder.resolve("both.pem"), CLIENT.certificatePem() + CLIENT.privateKeyPkcs8Pem());
        assertThat(callerAs("{client-certificate: both.pem, client-key: both.pem}"))
                .isEqualTo("CN=lee");

        Json.writeFile(
                folder.resolve("answer"),
                Map.of(
                        "status",
                        Map.of(
                                "clientCertificateData",
                                CLIENT.certificatePem(),
                                "clientKeyData",
                                CLIENT.privateKeyPkcs8Pem())));
        helper("cat answer");
        write(direct(), HELPER.formatted(""));
        assertThat(caller()).isEqualTo("CN=lee");
    }

    @Test
    void aHelperMayWarnAndIsToldWhatClientGoTellsIt() throws IOException {
        helper("""
                echo 'a warning' >&2
                echo "$KUBERNETES_EXEC_INFO" >info
                echo '{"status": {"token": "'"$1-$WHO"'"}}'""");

        assertThat(callerAs(HELPER.formatted(
                        ", args: ['$HOME'], env: [{name: WHO, value: lee}], provideClusterInfo: true")))
                .isEqualTo("Bearer $HOME-lee");
        JsonNode info = Json.MAPPER.readTree(folder.resolve("info").toFile());
        assertThat(info.path("apiVersion").asText()).isEqualTo("client.authentication.k8s.io/v1");
        assertThat(info.at("/spec/interactive").toString()).isEqualTo("false");
        assertThat(info.at("/spec/cluster/tls-server-name").asText()).isEqualTo(NAME);
        assertThat(info.at("/spec/cluster/certificate-authority-data").binaryValue())
                .asString(UTF_8)
                .isEqualTo(SERVER.certificatePem());
    }

    @Test
    void aHelperRunsAgainOnlyWhenItsTokenExpiresOrIsRefused() throws IOException {
        helper("""
                echo >>runs
                echo '{"status": {"token": "'$(sed -n "$(wc -l <runs)p" tokens)'", "expirationTimestamp": "1970-01-01T01:00:00Z"}}'""");
        Files.writeString(folder.resolve("tokens"), "revoked\nsecond\nthird\n");

        assertThat(callerAs(HELPER.formatted(""))).isEqualTo("Bearer second");
        now.set(Instant.EPOCH.plusSeconds(3599));
        assertThat(caller()).isEqualTo("Bearer second");
        now.set(Instant.EPOCH.plusSeconds(3600));
        assertThat(caller()).isEqualTo("Bearer third");
    }

    @Test
    void aHelperThatFailsIsQuotedAndNotRunForEveryCall() throws IOException {
        helper("echo >>runs; echo secret-output; echo 'The SSO session has expired' >&2; exit 255");
        connect(write(direct(), HELPER.formatted("")));

        for (int call = 0; call < 3; call++) {
            assertThatThrownBy(api::ping)
                    .hasMessageContainingAll("./helper", "exit code 255", "The SSO session has expired")
                    .hasMessageNotContaining("secret-output");
        }
        assertThat(folder.resolve("runs")).content().hasLineCount(1);
        assertThat(caller).isNull();

        helper("echo '{\"status\": {\"token\": \"new\"}}'");
        now.set(Instant.EPOCH.plusSeconds(11));
        assertThat(caller()).isEqualTo("Bearer new");
    }

    @Test
    void aHelperThatIsMissingGivesItsHint() throws IOException {
        connect(write(direct(), HELPER.formatted(", installHint: Install the cloud's plugin")));

        assertThatThrownBy(api::ping).hasMessageContainingAll("is not installed", "Install the cloud's plugin.");
    }

    @Test
    void aHelperThatWaitsIsNamedAndThenStoppedWithItsChildren() throws Exception {
        helper("sleep 1000 & echo $! >child.new; mv child.new child; echo 'Open the browser' >&2; wait");
        KubeContext context = write(direct(), HELPER.formatted("")).context("prod");
        try (var waiting = new SignInHelper(context, environment, SignInHelper.TIMEOUT, now::get)) {
            TestWorkspace.eventually()
                    .untilAsserted(() -> assertThatThrownBy(() -> waiting.credential(Duration.ZERO))
                            .hasMessageContainingAll("has not finished", "Open the browser"));
        }
        ProcessId.of(Long.parseLong(Files.readString(folder.resolve("child")).strip()))
                .ifPresent(child -> TestWorkspace.eventually().until(child::ended));

        try (var impatient = new SignInHelper(context, environment, Duration.ofMillis(100), now::get)) {
            assertThatThrownBy(() -> impatient.credential(TestWorkspace.PATIENCE))
                    .hasMessageContaining("was stopped");
        }
    }

    @Test
    void aUserMayBeInAnotherFileWhereItsPathsBegin() throws IOException {
        Path team = write(direct(), "{}").files().getFirst();
        Files.writeString(team, Files.readString(team).replaceFirst("users:.*", ""));
        Path own = Files.writeString(
                Files.createDirectory(folder.resolve("own")).resolve("config"),
                "apiVersion: v1\nkind: Config\nusers: [{name: u, user: {tokenFile: token}}]");
        Files.writeString(own.resolveSibling("token"), "mine");
        Path empty = Files.createFile(folder.resolve("empty"));

        assertThat(new Kubeconfig(List.of(team)).obstacle("prod"))
                .get()
                .asString()
                .contains("the user u of the context prod is not in " + team);
        Kubeconfig listed = Kubeconfig.defaults(
                Map.of("KUBECONFIG", empty + ":" + team + "::" + folder.resolve("absent") + ":" + own));
        assertThat(listed.narrowedTo("prod").files()).containsExactly(team, own);
        connect(Kubeconfig.of(listed.narrowedTo("prod").toString(), folder));
        assertThat(caller()).isEqualTo("Bearer mine");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aProxyComesFromTheKubeconfigOrTheEnvironment(boolean inKubeconfig) throws IOException {
        try (var proxy = new TunnelProxy(server.getAddress().getPort())) {
            String url = "http://lee:p%40ss@" + proxy.address();
            environment.put("HTTPS_PROXY", inKubeconfig ? "http://127.0.0.1:1" : url);
            connect(write(
                    "server: 'https://" + NAME + "'" + (inKubeconfig ? ", proxy-url: '" + url + "'" : ""),
                    "{token: t}"));

            assertThat(caller()).isEqualTo("Bearer t");
            assertThat(proxy.requests)
                    .singleElement()
                    .asString()
                    .contains("CONNECT " + NAME + ":443", "Proxy-Authorization: Basic bGVlOnBAc3M=");
        }
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            server: x, insecure-skip-tls-verify: true | {token: t}                                       | both a certificate-authority and
            server: x, pinned-key: a                  | {token: t}                                       | the field pinned-key
            server: x                                 | {token: t, as-user: viewer}                      | the field as-user
            server: x                                 | {exec: {command: c, sandbox: true}}              | the field exec.sandbox
            server: x                                 | {exec: {command: c, interactiveMode: Always}}    | exec.interactiveMode
            server: x                                 | {auth-provider: {name: gcp}}                     | auth-provider gcp
            server: x                                 | {token: t, as-groups: [a]}                       | without as
            server: x, proxy-url: "https://u:pw@p"    | {token: t}                                       | proxy-url must be
            server: x, proxy-url: "socks5://u:pw@p"   | {token: t}                                       | proxy-url must be
            """)
    void whatCannotBeHonouredIsRefusedByName(String cluster, String user, String named) throws IOException {
        assertThat(write(cluster, user).obstacle("prod"))
                .get()
                .asString()
                .contains(named)
                .doesNotContain("u:pw");
    }
}
