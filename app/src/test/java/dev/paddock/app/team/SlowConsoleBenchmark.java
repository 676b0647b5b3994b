package dev.paddock.app.team;

import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/** What a console on a slow link costs everyone else. The figures are in docs/benchmarks.md. */
public final class SlowConsoleBenchmark {
    private static final Duration PHASE = Duration.ofSeconds(90);
    private static final Duration HEARTBEAT = EngineTable.LEASE_TERM.dividedBy(6);
    private static final int SERVING = 20;

    private final Fleet fleet;
    private final List<SubmissionId> serving;
    private final AtomicInteger serial = new AtomicInteger(SERVING);
    private final Map<String, Long> heartbeats = new HashMap<>();

    private final AtomicLong longestGap = new AtomicLong();

    private SlowConsoleBenchmark(Fleet fleet) throws IOException {
        this.fleet = fleet;
        fleet.start(0, "engine");
        serving = IntStream.range(0, SERVING).mapToObj(fleet::submit).toList();
        fleet.settle();
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("team");
        boolean met;
        try (var fleet = new Fleet(folder, 4)) {
            met = new SlowConsoleBenchmark(fleet).run();
        } finally {
            SafeFiles.deleteTree(folder);
        }
        IO.println(met ? "Every target was met." : "A target was missed.");
        System.exit(met ? 0 : 1);
    }

    private boolean run() throws Exception {
        try (Handle sql = TestPostgres.jdbi(fleet.address).open();
                var observer = new Repeater("observer", Duration.ofMillis(250), () -> observe(sql))) {
            observer.start();
            write("Warming up");
            Map<String, Double> alone = write("Without the console");
            Path output = fleet.startRemoteConsole(1000, true);
            Map<String, Double> beside = write("With the console");
            List<String> imports = Files.readAllLines(output).stream()
                    .filter(line -> line.startsWith(RemoteConsole.IMPORTED))
                    .map(line -> line.substring(RemoteConsole.IMPORTED.length()))
                    .toList();
            long deployed = fleet.console
                    .services()
                    .submissions()
                    .page(SubmissionQuery.ALL.matching("remote", Status.DEPLOYED))
                    .rows()
                    .size();
            long late = longestGap.get() - HEARTBEAT.toMillis();
            IO.println("Its imports of 1,000 pages took, in seconds: " + imports + ". It deployed " + deployed
                    + " models.");
            IO.println("The latest heartbeat of either engine: " + late + " ms late");
            return !imports.isEmpty()
                    && deployed > 0
                    && alone.keySet().stream().allMatch(kind -> beside.get(kind) <= 2 * alone.get(kind));
        }
    }

    /** At fixed rates, whatever the answers take, and returns each kind's p99. */
    private Map<String, Double> write(String phase) throws Exception {
        Map<String, List<Future<Double>>> millis = new TreeMap<>();
        Instant began = Instant.now();
        try (var clients = Executors.newVirtualThreadPerTaskExecutor()) {
            BiConsumer<String, Runnable> timed = (kind, write) -> millis.computeIfAbsent(kind, _ -> new ArrayList<>())
                    .add(clients.submit(() -> {
                        long start = System.nanoTime();
                        write.run();
                        return (System.nanoTime() - start) / 1e6;
                    }));
            long start = System.nanoTime();
            for (int tick = 0; tick < PHASE.toMillis() / 50; tick++) {
                Thread.sleep(Duration.ofNanos(start + tick * 50_000_000L - System.nanoTime()));
                int number = serial.incrementAndGet();
                SubmissionId model = serving.get(tick % SERVING);
                timed.accept(
                        "votes", () -> fleet.vote(number, model, serving.get((serving.indexOf(model) + 1) % SERVING)));
                if (tick % 5 == 0) {
                    SubmissionId marked = serving.get(tick / 5 % SERVING);
                    Action action = tick / 5 / SERVING % 2 == 0 ? Action.PROTECT : Action.UNPROTECT;
                    timed.accept(
                            "actions", () -> fleet.console.services().actions().apply(action, List.of(marked), null));
                }
                if (tick % 10 == 3) {
                    timed.accept("submissions", () -> fleet.submit(number));
                }
            }
        }
        var p99 = new TreeMap<String, Double>();
        millis.forEach((kind, times) -> {
            double[] sorted =
                    times.stream().mapToDouble(Future::resultNow).sorted().toArray();
            p99.put(kind, LatencySummary.quantile(sorted, 0.99));
            IO.println(String.format(
                    Locale.ROOT,
                    "%s, %d %s: p50 %.0f ms, p99 %.0f ms, most %.0f ms",
                    phase,
                    sorted.length,
                    kind,
                    LatencySummary.quantile(sorted, 0.5),
                    p99.get(kind),
                    sorted[sorted.length - 1]));
        });
        List<SubmissionState> states = fleet.settle();
        TeamBenchmark.report(
                phase + ", from submitting to the first stage",
                states.stream()
                        .filter(state -> state.submission().createdAt().isAfter(began))
                        .mapToDouble(state -> Duration.between(
                                        state.submission().createdAt(),
                                        state.stages().getFirst().startedAt())
                                .toMillis()));
        // Every phase begins with the same models.
        states.stream()
                .filter(state -> state.serving() && !serving.contains(state.id()))
                .forEach(state -> fleet.console.services().actions().apply(Action.TEARDOWN, List.of(state.id()), null));
        fleet.settle();
        return p99;
    }

    private void observe(Handle sql) {
        sql.select("SELECT id, seen_at FROM engines")
                .map((row, _) -> Map.entry(row.getString(1), row.getLong(2)))
                .forEach(seen -> {
                    heartbeats.put(seen.getKey(), seen.getValue());
                });
        // A heartbeat counts from when others can see it.
        heartbeats.values().forEach(seen -> longestGap.accumulateAndGet(System.currentTimeMillis() - seen, Math::max));
    }
}
