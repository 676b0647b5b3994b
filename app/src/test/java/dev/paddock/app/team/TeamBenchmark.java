package dev.paddock.app.team;

import dev.paddock.model.engine.StageRun;
import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** One engine with a 512 MB heap on PostgreSQL. The figures are in docs/benchmarks.md. */
public final class TeamBenchmark {
    private static final int SUBMISSIONS = 500;
    private static final int VOTERS = 128;

    private TeamBenchmark() {}

    public static void main(String[] args) throws IOException {

        Path folder = Files.createTempDirectory("team");
        boolean met;
        try (var fleet = new Fleet(folder, 60)) {
            Process engine = fleet.start(0, "engine");
            List<SubmissionId> ids = IntStream.range(0, SUBMISSIONS)
                    .boxed()
                    .gather(Gatherers.mapConcurrent(16, fleet::submit))
                    .toList();
            boolean deployed = stages(fleet);
            boolean stored = votes(fleet, ids);
            feed(fleet);
            met = deployed && stored && engine.isAlive();
            Files.readAllLines(Path.of("/proc/" + engine.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> IO.println("The engine's peak resident memory: "
                            + line.substring(6).strip()));
        } finally {
            SafeFiles.deleteTree(folder);
        }
        IO.println(met ? "Every target was met." : "A target was missed.");
        System.exit(met ? 0 : 1);
    }

    private static boolean stages(Fleet fleet) {
        List<SubmissionState> states = fleet.settle();
        long deployed = states.stream().filter(SubmissionState::serving).count();
        List<List<StageRun>> runs =
                states.stream().map(state -> state.lastDeployment().stages()).toList();
        long atOnce = runs.stream()
                .mapToLong(run -> runs.stream()
                        .filter(other -> !other.getFirst()
                                        .startedAt()
                                        .isAfter(run.getFirst().startedAt())
                                && other.getLast()
                                        .finishedAt()
                                        .isAfter(run.getFirst().startedAt()))
                        .count())
                .max()
                .orElseThrow();
        IO.println(deployed + " deployed, " + atOnce + " at once");
        Map<String, Fleet.Creation> ledger =
                fleet.ledger().stream().collect(Collectors.toMap(Fleet.Creation::name, creation -> creation));
        report(
                "From one stage's end to the next one's start",
                runs.stream()
                        .flatMap(run -> run.stream().gather(Gatherers.windowSliding(2)))
                        .mapToDouble(two -> Duration.between(
                                        two.getFirst().finishedAt(),
                                        two.getLast().startedAt())
                                .toMillis()));
        report(
                "From a job's end to its server's creation, three stages on",
                states.stream()
                        .mapToDouble(state ->
                                ledger.get(state.submission().deploymentName().value())
                                                .at()
                                        - ledger.get(Spec.BLANK.jobName(
                                                        state.submission().deploymentName()))
                                                .readyAt()));
        report(
                "From submitting to the first stage",
                states.stream()
                        .mapToDouble(state -> Duration.between(
                                        state.submission().createdAt(),
                                        state.stages().getFirst().startedAt())
                                .toMillis()));
        return deployed == SUBMISSIONS && atOnce == SUBMISSIONS;
    }

    private static boolean votes(Fleet fleet, List<SubmissionId> ids) {
        var sent = new AtomicInteger();
        for (String phase : List.of("first", "next")) {
            int before = sent.get();
            long start = System.nanoTime();
            long end = start + Duration.ofSeconds(20).toNanos();
            try (var voters = Executors.newVirtualThreadPerTaskExecutor()) {
                IntStream.range(0, VOTERS)
                        .forEach(_ -> voters.execute(() -> {
                            while (System.nanoTime() < end) {
                                int a = ThreadLocalRandom.current().nextInt(50);
                                fleet.vote(
                                        sent.incrementAndGet(),
                                        ids.get(a),
                                        ids.get((a + ThreadLocalRandom.current().nextInt(1, 50)) % 50));
                            }
                        }));
            }
            double rate = (sent.get() - before) * 1e9 / (System.nanoTime() - start);
            IO.println("Votes a second, in the " + phase + " 20 s: " + Math.round(rate));
        }
        IO.println(fleet.votes() + " of " + sent + " votes are stored");
        return fleet.votes() == sent.get();
    }

    private static void feed(Fleet fleet) {
        var seen = new ConcurrentHashMap<SubmissionId, CompletableFuture<Long>>();
        Function<SubmissionId, CompletableFuture<Long>> arrival =
                id -> seen.computeIfAbsent(id, _ -> new CompletableFuture<>());
        fleet.console.startFeed(changed ->
                changed.submissions(Topic.STATE).forEach(id -> arrival.apply(id).complete(System.nanoTime())));
        DoubleStream delays = IntStream.range(0, 30).mapToDouble(i -> {
            long start = System.nanoTime();
            return (arrival.apply(fleet.submit(SUBMISSIONS + i)).join() - start) / 1e6;
        });
        report("From a request to an engine until another console sees it", delays);
    }

    static void report(String what, DoubleStream millis) {
        double[] sorted = millis.sorted().toArray();
        IO.println(String.format(
                Locale.ROOT,
                "%s: p50 %.0f ms, p99 %.0f ms, most %.0f ms",
                what,
                LatencySummary.quantile(sorted, 0.5),
                LatencySummary.quantile(sorted, 0.99),
                sorted[sorted.length - 1]));
    }
}
