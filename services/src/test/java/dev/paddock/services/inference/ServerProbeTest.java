package dev.paddock.services.inference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.Sample;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TestWorkspace;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServerProbeTest {
    private final LoopbackServer server = new LoopbackServer();
    private final AtomicInteger tokens = new AtomicInteger();

    @AfterEach
    void close() {
        server.close();
    }

    private ServerProbe probe(int tokensPerReading, Sample.Outcome outcome, Integer status) {
        server.on("/health", exchange -> LoopbackServer.reply(exchange, 200, ""));
        server.on(
                "/metrics",
                exchange -> LoopbackServer.reply(
                        exchange,
                        200,
                        "vllm:generation_tokens_total{engine=\"0\"} " + tokens.addAndGet(tokensPerReading)));
        return new ServerProbe(
                new ServerConnection(HttpUrl.get(server.url()), null, new Secrets(Map.of())), "health", _ -> {
                    throw new RequestFailedException(outcome, status, "no token");
                });
    }

    @Test
    void aServerThatIsHealthyAndMakesNoTokenForAnyoneHangs() {
        assertThat(probe(0, Sample.Outcome.TIMEOUT, null).liveness(TestWorkspace.PATIENCE))
                .isPresent();
    }

    @Test
    void oneThatMakesTokensForOthersIsOnlyBusy() {
        assertThat(probe(50, Sample.Outcome.TIMEOUT, null).liveness(TestWorkspace.PATIENCE))
                .isEmpty();
    }

    @Test
    void oneThatWantsAKeyIsAliveButNotReady() {
        ServerProbe probe = probe(0, Sample.Outcome.HTTP_ERROR, 401);

        assertThat(probe.liveness(TestWorkspace.PATIENCE)).isEmpty();
        assertThat(probe.readiness(TestWorkspace.PATIENCE)).get().matches(RequestFailedException::keyRefused);
    }
}
