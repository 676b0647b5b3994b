package dev.paddock.app.cli.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.LoopbackServer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TargetCommandsTest extends ShellTest {
    private final LoopbackServer cluster = new LoopbackServer();
    private final AtomicInteger requests = new AtomicInteger();

    @BeforeEach
    void addCluster() {
        cluster.on("/", exchange -> {
            requests.incrementAndGet();
            LoopbackServer.reply(exchange, 401, "");
        });
        Kubeconfigs.write(folder.resolve("config"), cluster.url(), "an-expired-token");
        shell.ok(
                "target",
                "add",
                "prod",
                "--kubeconfig",
                "config",
                "--context",
                "test",
                "--namespace",
                "models",
                "--bucket",
                "weights",
                "--worker-image",
                "worker:1");
    }

    @AfterEach
    void closeCluster() {
        cluster.close();
    }

    @Test
    void onceThereIsAClusterATargetMustBeNamedOrChosen() {
        assertThat(shell.run("submit", "acme/chat", "--dry-run").err())
                .contains("Name a target with --target (local, prod)");

        shell.ok("target", "default", "prod");
        assertThat(shell.ok("submit", "acme/chat", "--dry-run", "--set", "quantization=fp8")
                        .out())
                .contains("on prod", "kind: \"InferenceService\"", "kind: \"Job\"");
        assertThat(requests).hasValue(0);

        shell.ok("target", "remove", "prod");
        assertThat(shell.ok("submit", "acme/chat", "--dry-run").out()).contains("on local");
    }

    @Test
    void settingsChangeAndReturnToTheirDefaults() {
        shell.ok("target", "set", "prod", "--max-gpus", "8", "--region", "eu-west-1");
        shell.ok("target", "set", "prod", "--region=");

        JsonNode shown = shell.ok("target", "show", "prod", "--json").json();
        assertThat(List.of("max_gpus", "region", "kubeconfig"))
                .map(key -> shown.path(key).asText())
                .containsExactly("8", "us-east-1", folder.resolve("config").toString());
        assertThat(shell.run("target", "set", "prod", "--context", "west").err())
                .contains("has no context west; it has test");
        assertThat(shell.run("target", "remove", "local").code()).isEqualTo(2);
    }

    @Test
    void whatAClusterCannotTakeIsRefusedBeforeAnythingIsCreated() {
        assertThat(shell.run("submit", shell.model.toString(), "--target", "prod")
                        .err())
                .contains("is a folder, which a cluster cannot reach");
        assertThat(shell.run("submit", "acme/chat", "--target", "prod", "--set", "platform=mkml")
                        .err())
                .contains("mkml_converter_image of target prod", "profiles, such as s0");
        assertThat(shell.ok("list", "--json").json()).isEmpty();
    }

    @Test
    void expiredCredentialsFailTheDoctorAndBlockARun() {
        Shell.Output doctor = shell.run("doctor", "--json");
        assertThat(doctor.code()).isEqualTo(1);
        assertThat(doctor.json().findValuesAsText("fix")).anyMatch(fix -> fix.startsWith("Sign in again"));

        Shell.Output run = shell.run("submit", "acme/chat", "--target", "prod", "--wait");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err()).contains("401").doesNotContain("an-expired-token");
    }
}
