package dev.paddock.services.workspace.sample;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.Health;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Shortage;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Digests;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.engine.RunRequest;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.submission.SubmissionTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** One made-up submission, written as the engine would have written it. */
final class SampleSubmission {
    private static final List<String> FAMILIES = List.of(
            "larch", "heron", "basalt", "quince", "fjord", "sorrel", "tundra", "osprey", "cobalt", "meadow", "juniper");
    private static final List<Integer> BILLIONS = List.of(8, 12, 24);
    private static final List<String> TEAMS = List.of("chat-team", "research", "evals", "ci-bot");

    /** Older ones have no stress round, which keeps a large sample quick to make. */
    private static final int DETAILED = 1200;

    /** Only the newest have a safety score. */
    private static final int SCORED = 40;

    /** The ages of a sweep's base and of its versions. */
    static final List<Integer> SWEPT = List.of(13, 12, 11, 10);

    /** One of each kind of trouble comes first, so that even a small sample shows them. */
    private enum Fate {
        UPLOADING,
        DEPLOYING,
        SERVING,
        FAILED,
        SILENT,
        BLOCKED,
        STUCK,
        INACTIVE,
        TORN_DOWN
    }

    private static final List<Fate> NEWEST = List.of(
            Fate.UPLOADING,
            Fate.DEPLOYING,
            Fate.SERVING,
            Fate.SERVING,
            Fate.FAILED,
            Fate.SILENT,
            Fate.BLOCKED,
            Fate.STUCK);

    private final Transaction transaction;
    private final Instant now;
    private final int age;
    private final Random random;
    private final Fate fate;
    private final int billions;
    private final String team;
    private final SubmissionId id;

    /** The time of what is being written. */
    private Transaction tx;

    /** @param age how many newer ones there are */
    SampleSubmission(Transaction transaction, Instant now, int age, Random random) {
        this.transaction = transaction;
        this.now = now;
        this.age = age;
        this.random = random;
        fate = age < NEWEST.size()
                ? NEWEST.get(age)
                : age < 22
                        ? Fate.SERVING
                        : random.nextInt(20) == 0 ? Fate.FAILED : age < 50 ? Fate.INACTIVE : Fate.TORN_DOWN;
        boolean swept = SWEPT.contains(age);
        int model = swept ? SWEPT.getFirst() : age;
        billions = BILLIONS.get(model % BILLIONS.size());
        team = TEAMS.get(swept ? 0 : random.nextInt(TEAMS.size()));
        tx = transaction.at(now.minusSeconds(age < 2 ? 100 + 330L * age : Math.round(3000 * Math.pow(age, 0.9))));
        Spec spec = SpecReader.read(
                Map.of(
                        "model_repo",
                        "sample/" + FAMILIES.get(model % FAMILIES.size()) + "-" + billions + "b",
                        "developer_uid",
                        team,
                        "quantization",
                        "fp8",
                        "formatter",
                        "chatml",
                        "serving",
                        swept ? Map.of("max_model_len", 2048 << SWEPT.indexOf(age)) : Map.of(),
                        "generation_params",
                        swept
                                ? Map.of("best_of", 4)
                                : Map.of(
                                        "temperature",
                                        (7 + random.nextInt(4)) / 10.0,
                                        "best_of",
                                        4 << random.nextInt(2))),
                (_, _) -> {});
        id = new SubmissionTable(tx)
                .create(spec, TargetId.SAMPLE, team, "submitted")
                .id();
    }

    /** @return its id, if it has served lately and so should have votes */
    Optional<SubmissionId> write() {
        new SubmissionTable(tx)
                .setFacts(
                        id,
                        new ModelFacts(
                                "LlamaForCausalLM",
                                billions * 1_000_000_000L,
                                Digests.sha256(id.toString()).substring(0, 40),
                                Spec.VLLM));
        Run run = deploy();
        switch (fate) {
            case UPLOADING, DEPLOYING, STUCK -> {
                new RunTable(tx).setState(run, RunState.RUNNING, null, Duration.ZERO);
                if (fate == Fate.UPLOADING) {
                    new RunTable(tx)
                            .setProgress(
                                    run,
                                    run.currentStage().orElseThrow(),
                                    new Progress(
                                            billions * 1_100_000_000L, billions * 2_000_000_000L, Progress.Unit.BYTES));
                } else {
                    holdGpu();
                }
            }
            case BLOCKED ->
                new RunTable(tx)
                        .setState(
                                run,
                                RunState.BLOCKED,
                                trouble(new Problem(
                                        "The cluster no longer accepts your credentials (401).",
                                        "Sign in again; the run then goes on by itself.")),
                                Duration.ZERO);
            case FAILED -> {
                Problem problem = trouble(new Problem(
                                "The server ran out of GPU memory while it loaded the model.",
                                "Resubmit with a smaller context, or with w4a16.")
                        .with(Shortage.GPU_MEMORY));
                new RunTable(tx).setState(run, RunState.FAILED, problem, Duration.ZERO);
                new SubmissionTable(tx)
                        .setStatus(
                                id, Status.FAILED, problem, HistoryEntry.ENGINE, "Deploy failed: " + problem.cause());
            }
            case SERVING, SILENT, INACTIVE, TORN_DOWN -> serve(run);
        }
        if (fate == Fate.FAILED || fate == Fate.INACTIVE || fate == Fate.TORN_DOWN) {
            new HoldTable(tx).set(deployment().name(), id, HoldTable.Hold.WEIGHTS);
        }
        if (fate == Fate.TORN_DOWN) {
            new HoldTable(tx).drop(deployment().name(), id);
        }
        return Optional.of(id).filter(_ -> fate == Fate.SERVING || fate == Fate.SILENT || fate == Fate.INACTIVE);
    }

    SubmissionId id() {
        return id;
    }

    /** A run whose stages are done up to the one at which its fate has it. */
    private Run deploy() {
        int reached = switch (fate) {
            case UPLOADING, BLOCKED -> 1;
            case DEPLOYING, STUCK, FAILED -> 3;
            default -> Integer.MAX_VALUE;
        };
        List<Double> usualSeconds = List.of(2.0, 22.0 * billions, 0.2, 100.0 + 6 * billions, 3.0 * billions);
        var stages = new ArrayList<StageRun>();
        for (StageRun queued : Lifecycle.DEPLOY.stages(Spec.BLANK)) {
            int position = stages.size();
            Instant start = tx.now();
            if (position < reached) {
                pass(usualSeconds.get(position) * Math.exp(0.15 * random.nextGaussian()));
            }
            stages.add(
                    position > reached
                            ? queued
                            : new StageRun(
                                    position,
                                    queued.name(),
                                    queued.title(),
                                    position < reached ? RunState.DONE : RunState.RUNNING,
                                    0,
                                    start,
                                    position < reached ? tx.now() : null,
                                    null,
                                    null));
        }
        new RunTable(tx)
                .enqueue(new RunRequest(id, TargetId.SAMPLE, Lifecycle.DEPLOY.kind(), stages, team, "submitted"));
        Run run = new RunTable(tx).of(id).getFirst();
        if (age < DETAILED) {
            stages.stream().filter(stage -> stage.startedAt() != null).forEach(stage -> log(run, stage));
        }
        return run;
    }

    private void log(Run run, StageRun stage) {
        var origin = new LogTable.Origin(id, run.id(), stage.name(), LogLine.ENGINE);
        new LogTable(tx)
                .append(
                        origin,
                        requireNonNull(stage.startedAt()),
                        LogLine.Level.INFO,
                        List.of(stage.title() + " started (sample data)"));
        Optional.ofNullable(stage.finishedAt())
                .ifPresent(end -> new LogTable(tx)
                        .append(
                                origin,
                                end,
                                LogLine.Level.INFO,
                                List.of(stage.title() + " done in "
                                        + Units.duration(stage.duration(end).orElseThrow()))));
    }

    private void serve(Run run) {
        new RunTable(tx).setState(run, RunState.DONE, null, Duration.ZERO);
        new SubmissionTable(tx).setStatus(id, Status.DEPLOYED, null, HistoryEntry.ENGINE, "passed its stress check");
        if (age < DETAILED) {
            measure();
        }
        if (fate == Fate.SERVING || fate == Fate.SILENT) {
            holdGpu();
        } else {
            pass(now.getEpochSecond() / 2.0 - tx.now().getEpochSecond() / 2.0);
            new SubmissionTable(tx)
                    .setStatus(
                            id,
                            fate == Fate.INACTIVE ? Status.INACTIVE : Status.TORNDOWN,
                            null,
                            HistoryEntry.POLICY,
                            "its rating was below the top 15");
        }
        if (fate == Fate.SILENT) {
            tx = transaction.at(now.minusSeconds(600));
            new LogTable(tx)
                    .append(
                            new LogTable.Origin(
                                    id, null, null, deployment().name().value()),
                            LogLine.Level.ERROR,
                            List.of(
                                    "RuntimeError: CUDA error: an illegal memory access was encountered (sample data)",
                                    "[event] BackOff: Back-off restarting failed container"));
            new SubmissionTable(tx)
                    .record(id, HistoryEntry.ENGINE, Event.of(EventType.NOT_ANSWERING), "No replica is ready.");
            new DeploymentTable(tx)
                    .setHealth(
                            deployment(),
                            new Health(
                                    tx.now(),
                                    0,
                                    trouble(new Problem(
                                            "The server is not answering: no replica is ready.",
                                            "Reactivate it to start a new server."))));
        }
    }

    private void measure() {
        var measurements = new SampleMeasurements(id, billions, random);
        tx = transaction.at(measurements.timeIt(tx));
        if (age < SCORED) {
            measurements.score(tx, 50 + random.nextInt(SWEPT.contains(age) ? 20 : 250));
        }
    }

    private Problem trouble(Problem problem) {
        new LogTable(tx)
                .append(
                        new LogTable.Origin(id, null, null, LogLine.ENGINE),
                        LogLine.Level.ERROR,
                        List.of(problem.toString()));
        return problem;
    }

    private void holdGpu() {
        var _ = new GpuTable(tx).claim(deployment(), 1, 1, GpuTable.NO_CAP);
    }

    private void pass(double seconds) {
        tx = transaction.at(tx.now().plusMillis(Math.round(seconds * 1000)));
    }

    private Deployment deployment() {
        return Deployment.planned(id, TargetId.SAMPLE.name(), Spec.BLANK);
    }
}
