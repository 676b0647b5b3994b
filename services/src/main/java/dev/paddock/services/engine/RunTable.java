package dev.paddock.services.engine;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.JsonColumn;
import dev.paddock.services.db.StoredProblem;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.result.RowView;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Runs and their stages. A queued run is the intent that a click or a command leaves for the engine. */
public record RunTable(Transaction tx) {
    private static final String WITH_STAGES = """
            SELECT r.*, s.position, s.name, s.title, s.state AS stage_state, s.failed_attempts, s.started_at,
                s.finished_at AS stage_finished_at, s.progress, s.reported_s
            FROM runs r JOIN stages s ON s.run_id = r.id
            """;

    private record Row(
            long id,
            Subject subject,
            String target,
            TargetKind targetKind,
            String kind,
            RunKind.Purpose purpose,
            RunState state,
            String requestedBy,
            String reason,
            @Nullable String problem) {}

    private record StageRow(
            int position,
            String name,
            String title,
            RunState stageState,
            int failedAttempts,
            @Nullable Instant startedAt,
            @Nullable Instant stageFinishedAt,
            @Nullable String progress,
            @Nullable Double reportedS) {}

    private record Joined(Row run, List<StageRow> stages) {}

    public void enqueue(RunRequest request) {
        enqueue(request, request.parameters() == null ? null : Json.write(request.parameters(), tx.secrets()::redact));
    }

    /** Cancels those that are open, which fences out their owners. */
    public void cancel(List<Run> runs) {
        runs.stream()
                .filter(run -> run.state().open())
                .forEach(run -> setState(run, RunState.CANCELLED, null, Duration.ZERO));
    }

    /** For follow-ups that had to give way. They go on from where they were. */
    public void queueAgain(List<Run> runs) {
        for (Run run : runs) {
            List<StageRun> stages = run.stages().stream()
                    .map(stage -> StageRun.queued(stage.position(), stage.name(), stage.title()))
                    .toList();
            enqueue(
                    new RunRequest(run.subject(), run.target(), run.kind(), stages, run.requestedBy(), run.reason())
                            .on(tx.sql()
                                    .select("SELECT resource FROM runs WHERE id = ?", run.id())
                                    .mapTo(String.class)
                                    .one()),
                    parameters(run).orElse(null));
        }
    }

    /** Makes it due at once. */
    public void wake(Run run) {
        setState(run, RunState.QUEUED, null, Duration.ZERO);
    }

    public Run get(long id) {
        return read(tx.sql().select(WITH_STAGES + "WHERE r.id = ? ORDER BY s.position", id))
                .getFirst();
    }

    /** Every run of a subject, the oldest first. */
    public List<Run> of(Subject subject) {
        return read(tx.sql().select(WITH_STAGES + "WHERE r.subject = ? ORDER BY r.id, s.position", subject.key()));
    }

    /** For each subject: its latest run that takes compute, every run since, and any earlier one that is still open. */
    public Map<Subject, List<Run>> current(List<? extends Subject> subjects) {
        return Columns.inBatches(subjects.stream().map(Subject::key).toList())
                .flatMap(some -> read(tx.sql().createQuery(WITH_STAGES + """
                WHERE r.subject IN (<keys>) AND (r.finished_at IS NULL
                    OR r.id >= (SELECT coalesce(max(id), 0) FROM runs WHERE subject = r.subject AND purpose = 'deploy'))
                ORDER BY r.id, s.position""").bindList("keys", some)).stream())
                .collect(Collectors.groupingBy(Run::subject));
    }

    /** Of every subject that has any. */
    public Map<Subject, List<Run>> open() {
        return read(tx.sql().select(WITH_STAGES + "WHERE r.finished_at IS NULL ORDER BY r.id, s.position")).stream()
                .collect(Collectors.groupingBy(Run::subject));
    }

    /**
     * Runs that ended elsewhere and have no times, for subjects that the caller has locked.
     *
     * @return their ids here, in the same order
     */
    public List<Long> insertEnded(List<Run> runs) {
        List<Long> ids = tx.reserveIds("runs", runs.size());
        PreparedBatch rows = tx.sql().prepareBatch("""
                INSERT INTO runs (id, subject, target, target_kind, kind, purpose, state, requested_by, reason, problem,
                    created_at, finished_at, not_before, lease_until, fence)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, 0, 0)""");
        PreparedBatch stages = stageBatch();
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            rows.add(
                    ids.get(i),
                    run.subject().key(),
                    run.target().name(),
                    run.target().kind(),
                    run.kind(),
                    run.kind().purpose(),
                    run.state(),
                    run.requestedBy(),
                    run.reason(),
                    StoredProblem.COLUMN.write(run.problem(), tx.secrets()));
            addStages(stages, ids.get(i), run.stages());
        }
        rows.execute();
        stages.execute();
        return ids;
    }

    public void removeAll(List<? extends Subject> subjects) {
        Columns.inBatches(subjects.stream().map(Subject::key).toList())
                .forEach(some -> Stream.of(
                                "DELETE FROM stages WHERE run_id IN (SELECT id FROM runs WHERE subject IN (<keys>))",
                                "DELETE FROM runs WHERE subject IN (<keys>)")
                        .forEach(delete -> tx.sql()
                                .createUpdate(delete)
                                .bindList("keys", some)
                                .execute()));
    }

    public void setProgress(Run run, StageRun stage, Progress progress) {
        tx.sql()
                .execute(
                        "UPDATE stages SET progress = ? WHERE run_id = ? AND position = ?",
                        StoredProgress.COLUMN.write(progress),
                        run.id(),
                        stage.position());
        tx.changed(Topic.STATE, run.subject());
    }

    /** Moves a run, and the stage it is at, to a state in which no engine works on it before {@code delay} passes. */
    public void setState(Run run, RunState state, @Nullable Problem problem, Duration delay) {
        tx.lock(run.subject());
        run.currentStage().ifPresent(stage -> setStage(run, stage, state));
        if (!state.open()) {
            tx.sql().execute("UPDATE stages SET state = 'skipped' WHERE run_id = ? AND state = 'queued'", run.id());
        }
        tx.sql()
                .execute(
                        "UPDATE runs SET state = ?, problem = ?, not_before = ?, finished_at = ? WHERE id = ?",
                        state,
                        StoredProblem.COLUMN.write(problem, tx.secrets()),
                        tx.now().plus(delay),
                        state.open() ? null : tx.now(),
                        run.id());
        tx.changed(Topic.STATE, run.subject());
    }

    /** Moves a stage to {@code state}. Its clock starts at its first attempt and stops when it ends. */
    void setStage(Run run, StageRun stage, RunState state) {
        tx.sql()
                .execute(
                        """
                UPDATE stages SET state = ?, started_at = coalesce(started_at, ?), finished_at = ?, progress = NULL,
                                  failed_attempts = failed_attempts + ?
                WHERE run_id = ? AND position = ?""",
                        state,
                        state == RunState.RUNNING ? tx.now() : null,
                        state.open() ? null : tx.now(),
                        state == RunState.RETRYING ? 1 : 0,
                        run.id(),
                        stage.position());
        tx.changed(Topic.STATE, run.subject());
    }

    void clearProblem(Run run) {
        tx.sql().execute("UPDATE runs SET problem = NULL WHERE id = ?", run.id());
    }

    List<Run> blocked() {
        return read(tx.sql()
                .select(WITH_STAGES + "WHERE r.finished_at IS NULL AND r.state = 'blocked' ORDER BY r.id, s.position"));
    }

    Optional<String> parameters(Run run) {
        return tx.sql()
                .select("SELECT parameters FROM runs WHERE id = ?", run.id())
                .mapTo(String.class)
                .findOne();
    }

    private void enqueue(RunRequest request, @Nullable String parameters) {
        tx.lock(request.subject());
        long run = tx.sql()
                .select(
                        """
                INSERT INTO runs (id, subject, target, target_kind, kind, purpose, parameters, state, requested_by, reason, resource, created_at, not_before, lease_until, fence)
                VALUES (%s, ?, ?, ?, ?, ?, ?, 'queued', ?, ?, ?, ?, 0, 0, 0) RETURNING id""".formatted(tx.nextId("runs")),
                        request.subject().key(),
                        request.target().name(),
                        request.target().kind(),
                        request.kind(),
                        request.kind().purpose(),
                        parameters,
                        request.actor(),
                        tx.secrets().redact(request.reason()),
                        request.resource(),
                        tx.now())
                .mapTo(long.class)
                .one();
        PreparedBatch stages = stageBatch();
        addStages(stages, run, request.stages());
        stages.execute();
        tx.changed(Topic.STATE, request.subject());
    }

    private PreparedBatch stageBatch() {
        return tx.sql()
                .prepareBatch(
                        "INSERT INTO stages (run_id, position, name, title, state, failed_attempts, started_at, finished_at, reported_s) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    }

    private static void addStages(PreparedBatch batch, long run, List<StageRun> stages) {
        stages.forEach(stage -> batch.add(
                run,
                stage.position(),
                stage.name(),
                stage.title(),
                stage.state(),
                stage.failedAttempts(),
                stage.startedAt(),
                stage.finishedAt(),
                stage.reportedSeconds()));
    }

    private List<Run> read(Query query) {
        return query.reduceRows((Map<Long, Joined> runs, RowView row) -> runs.computeIfAbsent(
                                row.getColumn("id", Long.class),
                                _ -> new Joined(row.getRow(Row.class), new ArrayList<>()))
                        .stages()
                        .add(row.getRow(StageRow.class)))
                .map(joined -> run(joined.run(), joined.stages()))
                .toList();
    }

    /** A problem or a progress that cannot be read is only missing, since the next step replaces it. */
    private Run run(Row run, List<StageRow> rows) {
        return new Run(
                run.id(),
                run.subject(),
                new TargetId(run.target(), run.targetKind()),
                new RunKind(run.kind(), run.purpose()),
                run.state(),
                run.requestedBy(),
                run.reason(),
                ifReadable(StoredProblem.COLUMN, run.problem(), run),
                rows.stream()
                        .map(row -> new StageRun(
                                row.position(),
                                row.name(),
                                row.title(),
                                row.stageState(),
                                row.failedAttempts(),
                                row.startedAt(),
                                row.stageFinishedAt(),
                                ifReadable(StoredProgress.COLUMN, row.progress(), run),
                                row.reportedS()))
                        .toList());
    }

    private <T> @Nullable T ifReadable(JsonColumn<T> column, @Nullable String json, Row row) {
        return json == null
                ? null
                : tx.ifReadable(() -> column.read(json, "a run of " + row.subject()))
                        .orElse(null);
    }
}
