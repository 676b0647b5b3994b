package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.FakeModelServer;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** One engine's calls to the API server, by that server's audit log. The figures are in docs/benchmarks.md. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
class KwokBenchmark extends ClusterTest {
    private static final int DEPLOYMENTS = Integer.getInteger("kwok.deployments", 500);

    /** @param creates whether it asks for an object to be made, for real or in a dry run */
    private record Call(Instant at, String what, boolean creates) {}

    private static List<Call> calls(Instant since) throws IOException {
        try (var lines = Files.lines(TestNamespace.STATE.resolve("audit.log"))) {
            return lines.map(line -> Json.read(line, JsonNode.class))
                    .map(event -> {
                        String verb = event.path("verb").asText();
                        String resource = event.at("/objectRef/resource").asText("discovery");
                        return new Call(
                                Instant.parse(
                                        event.path("requestReceivedTimestamp").asText()),
                                (verb + " " + resource + " "
                                                + event.at("/objectRef/subresource")
                                                        .asText())
                                        .strip(),
                                verb.equals("create") && !resource.equals("selfsubjectaccessreviews"));
                    })
                    .filter(call -> call.at().isAfter(since))
                    .toList();
        }
    }

    private static double report(String phase, List<Call> calls, Instant from, Instant to) {
        List<Call> others = calls.stream()
                .filter(call ->
                        !call.creates() && call.at().isAfter(from) && call.at().isBefore(to))
                .toList();
        long seconds = Duration.between(from, to).toSeconds();
        IO.println(String.format(
                Locale.ROOT,
                "%s: %d s, %.1f calls a second, %s",
                phase,
                seconds,
                (double) others.size() / seconds,
                others.stream().collect(Collectors.groupingBy(Call::what, TreeMap::new, Collectors.counting()))));
        return (double) others.size() / seconds;
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void hundredsOfDeploymentsWaitAndBecomeReady() throws Exception {
        TestNamespace.script("kserve", "install");
        // The real node prepares the weights, which they all share.
        set(
                "--hub-endpoint",
                closing(new FakeHub(TinyModel.write(folder.resolve("small")), TestNamespace.NODE_ADDRESS))
                        .url());
        submit();
        Process first = startEngine();
        untilLogged("Upload done", 1);
        shell.ok("cancel", ID, "--wait");
        first.destroy();
        first.waitFor();
        // KWOK's pods have no network, so one server answers for all at the ingress's address.
        TestNamespace.service("stop", "traefik", "proxy");
        TestNamespace.script("kwok");
        set(
                "--gpu-type",
                "KWOK-GPU",
                "--tolerations",
                "kwok",
                "--access",
                "url",
                "--scrape",
                "pod-ip",
                "--max-parallel-runs",
                String.valueOf(DEPLOYMENTS));

        try (var _ = new FakeModelServer(TestNamespace.NODE_ADDRESS, 80);
                var paddock = new Paddock(shell.workspace, shell.environment)) {
            Submitter submitter = paddock.services().submitter();
            Submissions submissions = paddock.services().submissions();
            Submitter.Draft draft = submitter.draft(
                    submissions
                            .state(SubmissionId.parse(ID))
                            .submission()
                            .spec()
                            .toDocument(),
                    "test");
            IntStream.range(0, DEPLOYMENTS).forEach(_ -> submitter.submit(draft));
            Instant start = Instant.now();
            startEngine();
            slowly().atMost(Duration.ofMinutes(25))
                    .pollInterval(Duration.ofSeconds(5))
                    .until(submissions::active, active -> active.stream().allMatch(SubmissionState::idle));
            Instant ready = Instant.now();
            Pause.of(Duration.ofMinutes(1));

            List<Call> calls = calls(start);
            Instant created = calls.stream()
                    .filter(call -> call.what().equals("create inferenceservices"))
                    .toList()
                    .getLast()
                    .at();
            report("Until the last is created", calls, start, created);
            double waiting = report("From then until the last is deployed", calls, created, ready);
            double whole = report("Both together", calls, start, ready);
            double serving = report("While all serve", calls, ready, Instant.now());
            assertThat(submissions.active())
                    .hasSize(DEPLOYMENTS)
                    .allMatch(state -> state.serving() && !state.submission().notAnswering());
            assertThat(shell.workspace.resolve("paddock.log")).doesNotExist();
            assertThat(List.of(waiting, whole, serving)).allMatch(rate -> rate < 10);
        }
    }
}
