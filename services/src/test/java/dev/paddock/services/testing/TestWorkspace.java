package dev.paddock.services.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Profile;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.Services;
import dev.paddock.services.db.Sqlite;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.engine.LeaseTable;
import dev.paddock.services.engine.RunRequest;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.engine.Scope;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.load.RoundStage;
import dev.paddock.services.routing.Router;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.SubmissionPipelines;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.workspace.Settings;
import dev.paddock.services.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/**
 * A real store, engine and services on a fake target, with a clock that moves only when told. The store is in
 * PostgreSQL wherever {@link TestPostgres} has a server.
 */
public final class TestWorkspace implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(90);
    public static final String USER = "tester";

    public final FakeTarget target = new FakeTarget();
    public final FakeEvaluator evaluator = new FakeEvaluator();
    public final FakeCluster cluster;
    public final Path kubeconfig;
    public final Path model;
    public final Store store;
    public final Services services;

    public final Path folder;

    /** Those that its engines run. The usual ones stay quiet until a test sets them up; any other would disturb every test. */
    public final Set<RunKind> followUps =
            new HashSet<>(Set.of(SafetyScore.RUN, Profile.RUN, Battle.RUN, RoundStage.RUN));

    /** Null on SQLite. */
    public final String postgres = TestPostgres.available() ? TestPostgres.fresh() : null;

    private final Targets targets;
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-05-04T10:00:00Z"));
    private final List<Engine> engines = new ArrayList<>();

    private final List<Router> routers = new ArrayList<>();

    public TestWorkspace(Path folder) {
        this.folder = folder;
        model = TinyModel.write(folder.resolve("tiny"));
        store = openStore();
        cluster = new FakeCluster(model);
        kubeconfig = Kubeconfigs.write(folder.resolve("kubeconfig"), "http://127.0.0.1:1", "unused");
        targets = new Targets(store, target, cluster::with);
        services = Services.on(
                store, targets, USER, Map.of("KUBECONFIG", kubeconfig.toString()), Workspace.open(folder, Map.of()));
    }

    /** Another connection to the same database, as another process would have. */
    public Store openStore() {
        return openStore(TargetId.LOCAL);
    }

    /** The same, as another computer would have. */
    public Store openStore(String localTarget) {
        return Store.open(
                postgres == null
                        ? new Sqlite(folder.resolve("paddock.db"))
                        : TestPostgres.database(postgres, InstantSource.system()),
                now::get,
                new Secrets(Map.of(Secrets.HUB_TOKEN, "s3cr3t-token", Secrets.keyOf(Role.SAFETY), "judge-key")),
                localTarget);
    }

    /** All that the store holds, as text. */
    public String dump() throws IOException {
        Path file = folder.resolve(UUID.randomUUID() + ".db");
        services.storage().backUp(file, () -> false);
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    public Engine startEngine(SubmissionId... only) {
        var engine = new Engine(
                store,
                targets,
                new SubmissionPipelines(
                                targets,
                                services.pipelines().stressCheck(),
                                services.pipelines().followUps().stream()
                                        .filter(followUp -> followUps.contains(followUp.kind()))
                                        .toList())
                        .all(),
                Settings.read(Map.of(), "defaults").retry(),
                only.length == 0 ? Scope.ALL : new Scope(Set.of(only), false),
                new EngineRole(
                        only.length == 0 ? EngineRole.Mode.ENGINE : EngineRole.Mode.COMMAND,
                        USER,
                        store.localTarget(),
                        true));
        engines.add(engine);
        engine.start();
        return engine;
    }

    public void advance(Duration duration) {
        now.updateAndGet(time -> time.plus(duration));
    }

    /** As an engine that listens has one. */
    public Router router() {
        routers.add(new Router(store, targets));
        return routers.getLast();
    }

    /** As another process on the same store would have them. */
    public Services otherServices() {
        return Services.on(store, targets, USER, Map.of(), Workspace.open(folder, Map.of()));
    }

    public SubmissionId submit() {
        return submit(Map.of());
    }

    public SubmissionId submit(Map<String, ?> changes) {
        return services.submitter()
                .submit(services.submitter()
                        .draft(Documents.overlay(Map.of("model_repo", model.toString()), changes), target.name()));
    }

    /** Records a submission and queues its deployment, without the checks of a submitter. */
    public static SubmissionId queue(Transaction tx, Spec spec, String target) {
        Submission made = new SubmissionTable(tx).create(spec, TargetId.parse(target), USER, "submitted");
        new RunTable(tx)
                .enqueue(new RunRequest(
                        made.id(), made.targetId(), Lifecycle.DEPLOY.kind(), Lifecycle.DEPLOY.stages(spec), USER, ""));
        return made.id();
    }

    public SubmissionId resubmit(Submission previous, Map<String, Object> document, String to, boolean replace) {
        Resubmissions resubmissions = services.resubmissions();
        return resubmissions.submit(
                resubmissions.plan(previous, services.submitter().draft(document, to)), replace, false);
    }

    /** The next version, on the same server. */
    public SubmissionId share(SubmissionId with, Map<String, ?> changes) {
        Submission previous = state(with).submission();
        Resubmissions resubmissions = services.resubmissions();
        return resubmissions.submit(
                resubmissions.plan(
                        previous,
                        services.submitter()
                                .draft(SpecReader.overlay(previous.spec().toDocument(), changes), previous.target())),
                false,
                true);
    }

    /** Adds {@link #cluster} as a target, or changes its settings. */
    public void useCluster(Map<String, String> settings) {
        var values = new HashMap<>(Map.of(
                "context",
                Kubeconfigs.CONTEXT,
                "namespace",
                "models",
                "bucket",
                "weights",
                "worker_image",
                "worker:1"));
        values.putAll(settings);
        ClusterSettings read = services.targets().forms().read(FakeCluster.NAME, values);
        store.update(tx -> new TargetTable(tx).save(read));
    }

    public SubmissionId submitToCluster(String repository) {
        return services.submitter()
                .submit(services.submitter().draft(Map.of("model_repo", repository), FakeCluster.NAME));
    }

    /** Needs a running engine. */
    public SubmissionId deploy() {
        SubmissionId id = submit();
        assertThat(settle(id)).isEqualTo(Status.DEPLOYED);
        return id;
    }

    /** Sets {@link #evaluator} up in a role. */
    public void use(Role role, Map<String, String> settings) {
        var values = new HashMap<>(settings.containsKey("submission") ? Map.of() : Map.of("url", evaluator.url()));
        values.putAll(settings);
        services.evaluators().save(services.evaluators().read(role, values));
    }

    /** @param rows of {@code a,b,wins_a,wins_b} */
    public BattleImport importCounts(String... rows) {
        try {
            Path file = Files.writeString(
                    Files.createTempFile(folder, "battles", ".csv"), "a,b,wins_a,wins_b\n" + String.join("\n", rows));
            return services.imports()
                    .add(List.of(file), false, _ -> {})
                    .getFirst()
                    .file();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until its follow-ups too have ended, skipping over every pause. */
    public SubmissionState followUp(SubmissionId id) {
        return until(id, state -> {
            if (state.nextRun().filter(run -> run.state() == RunState.WAITING).isPresent()
                    && store.read(tx -> new LeaseTable(tx).due().isEmpty()
                            && new LeaseTable(tx)
                                    .inHand().stream()
                                            .noneMatch(run -> run.kind().followsUp()))) {
                advance(Duration.ofSeconds(10));
            }
            return state.idle();
        });
    }

    public List<String> act(Action action, SubmissionId... ids) {
        return services.actions().apply(action, List.of(ids), null);
    }

    public SubmissionState state(SubmissionId id) {
        return services.submissions().state(id);
    }

    /** Waits until its runs have ended or are blocked, skipping over every back-off. */
    public Status settle(SubmissionId id) {
        return until(id, state -> {
                    if (state.openRun()
                            .filter(run -> run.state() == RunState.RETRYING || run.state() == RunState.WAITING)
                            .isPresent()) {
                        advance(Duration.ofSeconds(1));
                    }
                    return state.settled();
                })
                .submission()
                .status();
    }

    public SubmissionState until(SubmissionId id, Predicate<SubmissionState> condition) {
        return eventually().until(() -> state(id), condition);
    }

    public void untilAt(SubmissionId id, String activity) {
        until(
                id,
                state -> state.activity()
                        .filter(text -> text.startsWith(activity))
                        .isPresent());
    }

    public List<String> log(SubmissionId id) {
        var lines = new ArrayList<String>();
        services.logs().readLog(id, 0, line -> lines.add(line.text()));
        return lines;
    }

    public List<String> events(SubmissionId id) {
        return services.history().of(id).stream().map(HistoryEntry::event).toList();
    }

    public static org.awaitility.core.ConditionFactory eventually() {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread();
    }

    @Override
    public void close() {
        routers.forEach(Router::close);
        engines.forEach(Engine::close);
        store.close();
        evaluator.close();
        target.model.close();
        cluster.model.close();
    }
}
