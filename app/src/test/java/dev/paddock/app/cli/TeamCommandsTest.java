package dev.paddock.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class TeamCommandsTest extends ShellTest {
    @Test
    void tokensSwitchesAndBackupsShowInTheActivity() throws IOException {
        String secret = shell.ok("token", "create", "lee", "--quota", "2").out().strip();
        assertThat(shell.ok("token", "list", "--json").out())
                .contains("\"quota\": 2")
                .doesNotContain(secret);
        assertThat(shell.run("token", "create", "chat", "--role", "voter", "--quota", "2")
                        .err())
                .contains("does not apply");
        assertThat(shell.ok("token", "revoke", "lee").out()).contains("revoked");
        shell.ok("target", "read-only", "local", "on", "--reason", "freeze");
        assertThat(shell.run("submit", "acme/tiny").code()).isEqualTo(2);
        assertThat(shell.ok("workspace", "keep-logs", "30", "--json")
                        .json()
                        .path("log_retention_days")
                        .asInt())
                .isEqualTo(30);

        Files.createDirectory(folder.resolve("restored"));
        shell.ok("workspace", "backup", "restored/paddock.db");

        assertThat(shell.ok("--workspace", "restored", "activity", "--json")
                        .json()
                        .findValuesAsText("event"))
                .containsExactly("retention set", "read-only", "token revoked", "token created");
        assertThat(shell.ok("export", "activity", "--filter", "freeze").out().lines())
                .hasSize(2);
        assertThat(shell.run("engine", "--listen", "8080").err()).contains("HOST:PORT");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
    void aRunningModelMovesToPostgresAndStaysWithItsComputer() throws IOException {
        String address = TestPostgres.fresh();
        shell.settings("local: {profile: manual}");
        shell.ok("submit", "acme/tiny", "--wait");
        shell.ok("token", "create", "lee", "--target", "local");
        shell.ok("workspace", "copy", address);
        assertThat(shell.run("teardown", ID, "--yes").err()).contains("can now only be read");
        assertThat(shell.ok("list").err()).contains("was copied to");
        shell.settings("database: " + address);
        Files.writeString(
                Files.createDirectory(folder.resolve("teammate")).resolve("settings.yaml"), "database: " + address);

        shell.ok("chat", ID, "Hello");
        assertThat(shell.ok("token", "list").out()).contains("local@");
        assertThat(shell.ok("--workspace", "teammate", "show", ID, "--json")
                        .json()
                        .path("target")
                        .asText())
                .startsWith("local@");
        assertThat(shell.run("--workspace", "teammate", "chat", ID, "Hello").err())
                .contains("another computer");
        shell.ok("--workspace", "teammate", "teardown", ID, "--yes");
        shell.ok("--workspace", "teammate", "engine", "--until-idle");
        assertThat(Leftovers.running(shell.workspace)).hasSize(1);

        shell.ok("engine", "--until-idle");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(Leftovers.files(shell.workspace)).isEmpty();
    }

    /** With the manifest's own kubeconfig and helper, at this test's paths and server. */
    @Test
    void anEngineSignsInWithItsOwnKubeconfigInPlaceOfTheTargets() throws IOException {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        try (var cluster = new LoopbackServer().on("/", exchange -> {
            seen.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            LoopbackServer.reply(exchange, 403, "");
        })) {
            Path teammates = Kubeconfigs.write(folder.resolve("theirs"), "http://127.0.0.1:1", "unused");
            shell.ok(
                    "target",
                    "add",
                    "prod",
                    "--kubeconfig",
                    teammates.toString(),
                    "--context",
                    Kubeconfigs.CONTEXT,
                    "--namespace",
                    "models",
                    "--bucket",
                    "weights",
                    "--endpoint",
                    cluster.url(),
                    "--worker-image",
                    "worker:1");
            Files.delete(teammates);
            String configMap = Stream.of(Files.readString(Path.of("../installer/engine/deployment.yaml"))
                            .split("---\n"))
                    .filter(part -> part.contains("kind: ConfigMap"))
                    .findFirst()
                    .orElseThrow()
                    .replace("https://kubernetes.default.svc", cluster.url())
                    .replaceAll(" +certificate-authority.*\n", "")
                    .replace("name: prod", "name: " + Kubeconfigs.CONTEXT)
                    .replaceAll("/etc/paddock|/var/run/secrets/kubernetes.io/serviceaccount", folder.toString());
            JsonNode files = Json.MAPPER
                    .valueToTree(DocumentFiles.yaml(configMap, "the manifest"))
                    .path("data");
            Files.writeString(
                    folder.resolve("kubeconfig"), files.path("kubeconfig").asText());
            assertThat(Files.writeString(
                                    folder.resolve("sign-in"),
                                    files.path("sign-in").asText())
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
            Files.writeString(folder.resolve("token"), "of-the-pod");
            shell.settings(files.path("settings.yaml").asText().replaceFirst("database:.*", ""));

            shell.run("cluster");
            shell.ok("target", "set", "prod", "--max-gpus", "4");

            assertThat(seen).containsExactly("Bearer of-the-pod");
            assertThat(shell.ok("target", "show", "prod").out()).contains(teammates.toString());
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
    void aBackupIsRestoredIntoAnEmptyPostgresDatabaseOnly() throws IOException {
        shell.settings("database: " + TestPostgres.fresh());
        shell.ok("submit", "acme/tiny");
        String before = shell.ok("list", "--json").out();
        shell.ok("workspace", "backup", "saved.db");

        assertThat(shell.run("workspace", "restore", "saved.db").err()).contains("empty");
        shell.settings("database: " + TestPostgres.fresh());
        shell.ok("workspace", "restore", "saved.db");

        assertThat(shell.ok("list", "--json").out()).isEqualTo(before);
        shell.ok("cancel", ID);
    }
}
