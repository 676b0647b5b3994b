package dev.paddock.services.targets.kubernetes.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.LoopbackServer;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    @TempDir
    Path folder;

    private final LoopbackServer server = new LoopbackServer();
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final AtomicInteger requests = new AtomicInteger();
    private volatile int status = 200;
    private volatile String message = "";
    private Path kubeconfig;
    private Api api;

    @BeforeEach
    void connect() {
        server.on("/", exchange -> {
            requests.incrementAndGet();
            int code = "Bearer good".equals(exchange.getRequestHeaders().getFirst("Authorization")) ? status : 401;
            LoopbackServer.reply(
                    exchange,
                    code,
                    Map.of(
                            "apiVersion",
                            "v1",
                            "kind",
                            code == 200 ? "PodList" : "Status",
                            "code",
                            code,
                            "message",
                            message));
        });
        kubeconfig = Kubeconfigs.write(folder.resolve("config"), server.url(), "good");
        api = new Api(new Kubeconfig(List.of(kubeconfig)), Kubeconfigs.CONTEXT, "models", Map.of(), now::get);
    }

    @AfterEach
    void disconnect() {
        api.close();
        server.close();
    }

    private Outcome.Unfinished refusal() {
        return assertThrows(StageException.class, api::ping).outcome();
    }

    @Test
    void anExpiredTokenBlocksUntilTheKubeconfigHasANewOne() {
        Kubeconfigs.write(kubeconfig, server.url(), "expired");
        assertThat(refusal()).isInstanceOf(Outcome.Blocked.class).asString().contains("401", "Sign in again");

        Kubeconfigs.write(kubeconfig, server.url(), "good");
        api.ping();
    }

    @Test
    void anOutageIsRiddenOutForAMinuteAndThenNeedsAPerson() {
        status = 503;
        assertThat(refusal()).isInstanceOf(Outcome.Waiting.class);
        status = 403;
        assertThat(refusal()).isInstanceOf(Outcome.Waiting.class);

        status = 503;
        now.set(Instant.EPOCH.plusSeconds(61));
        assertThat(refusal()).isInstanceOf(Outcome.Blocked.class);

        status = 200;
        api.ping();
        status = 503;
        assertThat(refusal()).isInstanceOf(Outcome.Waiting.class);
    }

    @Test
    void aRefusalQuotesTheCluster() {
        status = 403;
        message = "jobs.batch \"x\" is forbidden: exceeded quota: counts";
        assertThat(refusal()).isInstanceOf(Outcome.Blocked.class).asString().contains(message, "quota raised");

        status = 422;
        assertThat(refusal()).isInstanceOf(Outcome.Failed.class);
    }

    @Test
    void aContextThatHasGoneNeverFallsBackToTheCurrentOne() throws IOException {
        api.ping();
        Files.writeString(kubeconfig, Files.readString(kubeconfig).replace("test", "another"));

        assertThat(refusal().problem().cause()).contains("has no context test; it has another");
        assertThat(requests).hasValue(1);
    }

    @Test
    void aDamagedKubeconfigIsNotQuoted() throws IOException {
        Files.writeString(kubeconfig, "users: [{user: {token: my-token-value}");

        assertThat(refusal().toString())
                .contains("cannot be read as a kubeconfig")
                .doesNotContain("my-token-value");
    }

    @Test
    void aRequestThatWentOutWithNoTokenAsksForASignIn() {
        status = 403;
        message = "pods is forbidden: User \"system:anonymous\" cannot list";

        assertThat(refusal().problem().nextStep()).startsWith("Sign in again");
    }

    @Test
    void writesThatKeepFailingBlockThoughReadsSucceed() {
        Supplier<Outcome.Unfinished> write = () -> assertThrows(
                        StageException.class,
                        () -> api.write(Set.of(), _ -> {
                            throw new KubernetesClientException("failed calling webhook", 500, null);
                        }))
                .outcome();
        assertThat(write.get()).isInstanceOf(Outcome.Waiting.class);

        now.set(Instant.EPOCH.plusSeconds(61));
        api.ping();

        assertThat(write.get()).isInstanceOf(Outcome.Blocked.class);
    }
}
