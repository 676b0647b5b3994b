package dev.paddock.app.benchmark;

import dev.paddock.app.window.MainWindow;
import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.logs.LogIndex;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.stage.Stage;

/** Paddock's side of .ci/benchmarks/logs.py, in the real window. Each mode prints its figures as JSON. */
public final class LogBenchmark {
    private static final int CHUNK = 1400;
    private static final int LIVE_RATE = 50_000;
    private static final int LIVE_SECONDS = 20;

    private final Path workspace;
    private final Store store;

    private LogBenchmark(Path workspace) {
        this.workspace = workspace;
        this.store = Store.open(
                Workspace.open(workspace, Map.of()).database(), InstantSource.system(), new Secrets(Map.of()));
    }

    /** The arguments are a workspace and then: "fill" LINES FILE, "search" TEXT IS_REGEX, or "window". */
    public static void main(String[] args) throws Exception {
        Diagnostics.install();
        var benchmark = new LogBenchmark(Path.of(args[0]));
        System.out.println(Json.write(
                switch (args[1]) {
                    case "fill" -> benchmark.fill(Integer.parseInt(args[2]), Path.of(args[3]));
                    case "search" -> benchmark.search(args[2], Boolean.parseBoolean(args[3]));
                    default -> benchmark.window();
                }));
        System.exit(0);
    }

    private static String line(long number) {
        return number % 10_007 == 0
                ? "shard " + number % 97 + " timed out after 30 s"
                : "request " + number + " finished: " + number % 509 + " prompt tokens, 64 generated, queue "
                        + number % 13;
    }

    private SubmissionId create(String name) {
        return store.write(tx -> {
            SubmissionId id =
                    TestWorkspace.queue(tx, SpecReader.read(Map.of("model_repo", name), (_, _) -> {}), TargetId.LOCAL);
            new RunTable(tx).cancel(new SubmissionSearch(tx).state(id).runs());
            new SubmissionTable(tx).setStatus(id, Status.INACTIVE, null, "benchmark", "");
            return id;
        });
    }

    private Object fill(int count, Path file) throws IOException {
        var origin = new LogTable.Origin(create("long"), null, "VLLMDeployer", "server");
        try (var out = Files.newBufferedWriter(file)) {
            for (long from = 1; from <= count; from += CHUNK) {
                List<String> lines = LongStream.rangeClosed(from, Math.min(count, from + CHUNK - 1))
                        .mapToObj(LogBenchmark::line)
                        .toList();
                store.update(tx -> new LogTable(tx).append(origin, LogLine.Level.INFO, lines));
                lines.forEach(text -> SafeFiles.line(out, "2026-01-01 00:00:00 INFO server: " + text));
            }
        }
        create("live");
        return count;
    }

    private Object search(String text, boolean regex) {
        long start = System.nanoTime();
        var log = new LogIndex(
                store,
                SubmissionId.parse("long_v1"),
                new LogFilter(text, regex, null, null, LogLine.Level.INFO, 0, false));
        return Map.of("matches", log.counts(Integer.MAX_VALUE).matches(), "seconds", (System.nanoTime() - start) / 1e9);
    }

    private Object window() throws Exception {
        Platform.startup(() -> {});
        Files.writeString(workspace.resolve("settings.yaml"), "window: {start_screen: submissions}");
        var window = new MainWindow(new Paddock(workspace, Map.of()), Map.of());
        Scene scene = CompletableFuture.supplyAsync(
                        () -> {
                            var stage = new Stage();
                            window.show(stage, null);
                            return stage.getScene();
                        },
                        Platform::runLater)
                .get();
        Pause.of(Duration.ofSeconds(5));
        long length = store.read(tx -> new LogTable(tx).length(SubmissionId.parse("long_v1")));
        var opens = new ArrayList<Double>();
        for (int run = 0; run < 5; run++) {
            opens.add(secondsUntilShown(scene, 1, line(length)));
            secondsUntilShown(scene, 0, null);
            Pause.of(Duration.ofSeconds(1));
        }
        return Map.of("open_seconds", opens, "live", live(scene));
    }

    /** From selecting a row to the end of the layout in which the log ends with {@code text}, or for null is empty. */
    private static double secondsUntilShown(Scene scene, int row, String text) throws Exception {
        var shown = new CompletableFuture<Long>();
        Runnable look = () -> {
            Set<Node> lines = scene.getRoot().lookupAll(".log-line");
            if (text == null
                    ? lines.isEmpty()
                    : lines.stream().anyMatch(line -> ((Label) line).getText().endsWith(text))) {
                shown.complete(System.nanoTime());
            }
        };
        long start = System.nanoTime();
        Platform.runLater(() -> {
            scene.addPostLayoutPulseListener(look);
            ((TableView<?>) scene.lookup("#submissions")).getSelectionModel().clearAndSelect(row);
        });
        double seconds = (shown.get(1, TimeUnit.MINUTES) - start) / 1e9;
        Platform.runLater(() -> scene.removePostLayoutPulseListener(look));
        return seconds;
    }

    /** The engine's own collector drains a source that prints at a fixed rate, while the window follows. */
    private Object live(Scene scene) throws Exception {
        SubmissionId id = SubmissionId.parse("live_v1");
        long total = (long) LIVE_RATE * LIVE_SECONDS;
        var gaps = new ConcurrentLinkedQueue<Double>();
        var timer = new AnimationTimer() {
            private long last;

            @Override
            public void handle(long ignored) {
                long now = System.nanoTime();
                if (last != 0) {
                    gaps.add((now - last) / 1e6);
                }
                last = now;
            }
        };
        Platform.runLater(timer::start);
        long start = System.nanoTime();
        var collector = new WorkloadLog(Journal.of(id, store, null), new Printer(start, total), "server");
        while (store.read(tx -> new LogTable(tx).length(id)) < total) {
            collector.follow();
            Pause.of(Duration.ofMillis(200));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        double[] sorted =
                gaps.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        secondsUntilShown(scene, 0, line(total));
        var intact = new AtomicLong();
        store.read(tx -> new LogTable(tx)
                .scan(
                        id,
                        1,
                        Long.MAX_VALUE,
                        line -> intact.addAndGet(line.text().equals(line(line.sequence())) ? 1 : 0)));
        return Map.of(
                "printed",
                total,
                "intact",
                intact.get(),
                "seconds",
                seconds,
                "pulse_p50_ms",
                sorted[sorted.length / 2],
                "pulse_p99_ms",
                sorted[(int) (sorted.length * 0.99)]);
    }

    private record Printer(long start, long total) implements Workloads {
        @Override
        public Output output(String name, String cursor) {
            long from = cursor.isEmpty() ? 0 : Long.parseLong(cursor);
            long printed = Math.min(total, (System.nanoTime() - start) * LIVE_RATE / 1_000_000_000);
            long to = Math.min(printed, from + CHUNK);
            return new Output(
                    Output.plain(
                                    LongStream.rangeClosed(from + 1, to)
                                            .mapToObj(LogBenchmark::line)
                                            .toList(),
                                    "")
                            .lines(),
                    String.valueOf(to),
                    to < printed);
        }

        @Override
        public boolean exists(String name) {
            return true;
        }

        @Override
        public void remove(String name) {}
    }
}
