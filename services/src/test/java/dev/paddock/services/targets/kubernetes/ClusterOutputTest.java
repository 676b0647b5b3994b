package dev.paddock.services.targets.kubernetes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.targets.Workloads;
import dev.paddock.services.targets.kubernetes.client.Api;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.LoopbackServer;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node's logs, served by a local API server that does as each test says. */
class ClusterOutputTest {
    @TempDir
    Path folder;

    private final LoopbackServer server = new LoopbackServer();
    private volatile List<String> current = List.of();
    private volatile List<String> previous = List.of();
    private volatile int status = 200;
    private Api api;
    private String cursor = "";

    @BeforeEach
    void connect() {
        server.on("/", exchange -> {
            if (exchange.getRequestURI().getPath().endsWith("/log")) {
                List<String> lines = exchange.getRequestURI().getQuery().contains("previous=true") ? previous : current;
                LoopbackServer.reply(
                        exchange,
                        status,
                        lines.stream()
                                .map(number -> "2026-05-04T10:00:00." + number + "Z line " + number + "\n")
                                .collect(joining()));
            } else {
                LoopbackServer.reply(exchange, 200, Map.of("apiVersion", "v1", "kind", "PodList"));
            }
        });
        api = new Api(
                new Kubeconfig(List.of(Kubeconfigs.write(folder.resolve("config"), server.url(), "token"))),
                Kubeconfigs.CONTEXT,
                "models",
                Map.of(),
                InstantSource.system());
    }

    @AfterEach
    void disconnect() {
        api.close();
        server.close();
    }

    private List<String> collect(int restarts, String state) {
        Pod pod = new KubernetesSerialization().unmarshal("""
                metadata: {name: chat-abc, uid: u1}
                spec: {containers: [{name: server}]}
                status: {containerStatuses: [{name: server, restartCount: %d, state: %s}]}""".formatted(restarts, state), Pod.class);
        var texts = new ArrayList<String>();
        Workloads.Output output;
        do {
            output = ClusterOutput.after(
                    cursor, new Snapshot(List.of(), List.of(), List.of(pod), List.of(), null), new ContainerLogs(api));
            output.lines().forEach(line -> texts.add(line.text()));
            cursor = output.cursor();
        } while (output.more());
        return texts;
    }

    @Test
    void aRestartGivesTheRestOfTheOldLogAndThenTheNewOne() {
        current = List.of("1", "2");
        assertThat(collect(0, "{running: {}}")).containsExactly("line 1", "line 2");

        previous = List.of("1", "2", "3");
        current = List.of("4");

        assertThat(collect(1, "{running: {}}")).containsExactly("line 3", "line 4");
        assertThat(collect(1, "{running: {}}")).isEmpty();
    }

    @Test
    void aRotationIsMarked() {
        current = List.of("1");
        collect(0, "{running: {}}");
        current = List.of("7");

        assertThat(collect(0, "{running: {}}"))
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("may be missing"),
                        line -> assertThat(line).isEqualTo("line 7"));
    }

    @Test
    void lastWordsThatTheNodeFailsToGiveAreAskedForAgain() {
        String ended = "{terminated: {containerID: c1, exitCode: 1}}";
        current = List.of("1");
        collect(0, "{running: {}}");
        current = List.of("1", "2");
        status = 500;
        assertThat(collect(0, ended)).singleElement().asString().contains("does not give out its log");
        assertThat(collect(0, ended)).isEmpty();

        status = 200;
        assertThat(collect(0, ended)).containsExactly("line 2");
    }
}
