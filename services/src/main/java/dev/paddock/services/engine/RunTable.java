package dev.paddock.services.engine;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Runs and their stages. A queued run is the intent that a click or a command leaves for the engine. */
public final class RunTable {

    private static final String WITH_STAGES = """
            SELECT r.*, s.position, s.name, s.state AS stage_state, s.failed_attempts, s.started_at,
                   s.finished_at AS stage_finished_at, s.progress, s.reported_s
            FROM runs r JOIN stages s ON s.run_id = r.id
            """;

    private final Transaction tx;

    public RunTable(Transaction tx) {
        this.tx = tx;
    }

    public void enqueue(SubmissionId id, RunKind kind, String actor, String reason) {
        List<StageKind> stages = kind.stages();
        Spec spec = tx.submissions().get(id).spec();
        enqueue(
                id,
                kind,
                IntStream.range(0, stages.size())
                        .mapToObj(i -> StageRun.queued(i, stages.get(i).stageName(spec)))
                        .toList(),
                actor,
                reason);
    }

    public void enqueue(SubmissionId id, RunKind kind, List<StageRun> stages, String actor, String reason) {
        long run = nextId();
        tx.sql.execute(
                """
                INSERT INTO runs (id, submission_id, kind, takes_compute, state, requested_by, reason, created_at, not_before, lease_until, fence)
                VALUES (?, ?, ?, ?, 'queued', ?, ?, ?, 0, 0, 0)""",
                run,
                id.toString(),
                Units.word(kind),
                kind.takesCompute(),
                actor,
                tx.secrets.redact(reason),
                tx.millis());
        for (StageRun stage : stages) {
            tx.sql.execute(
                    "INSERT INTO stages VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                    run,
                    stage.position(),
                    stage.name(),
                    Units.word(stage.state()),
                    stage.failedAttempts(),
                    Columns.millis(stage.startedAt()),
                    Columns.millis(stage.finishedAt()));
        }
        tx.touch(id);
    }

    /** Cancels those that are open, which fences out their owners. */
    public void cancel(List<Run> runs) {
        runs.stream()
                .filter(run -> run.state().open())
                .forEach(run -> setState(run, RunState.CANCELLED, null, Duration.ZERO));
    }

    /** Cancels every open run, and queues one in their place. */
    public void preempt(SubmissionState state, RunKind next, String actor, String reason) {
        cancel(state.runs());
        enqueue(state.id(), next, actor, reason);
    }

    /** For follow-ups that had to give way. They go on from where they were. */
    public void queueAgain(List<Run> runs) {
        runs.forEach(run -> enqueue(run.submission(), run.kind(), run.requestedBy(), run.reason()));
    }

    /** Makes it due at once. */
    public void wake(Run run) {
        setState(run, RunState.QUEUED, null, Duration.ZERO);
    }

    public void clearProblem(Run run) {
        tx.sql.execute("UPDATE runs SET problem = NULL WHERE id = ?", run.id());
    }

    public Run get(long id) {
        return read(tx.sql.select(WITH_STAGES + "WHERE r.id = ? ORDER BY s.position", id))
                .getFirst();
    }

    /** Every run of a submission, the oldest first. */
    public List<Run> of(SubmissionId id) {
        return read(tx.sql.select(WITH_STAGES + "WHERE r.submission_id = ? ORDER BY r.id, s.position", id.toString()));
    }

    public long nextId() {
        return tx.sql
                .select("SELECT coalesce(max(id), 0) + 1 FROM runs")
                .mapTo(long.class)
                .one();
    }

    /** Moves a stage to {@code state}. Its clock starts at its first attempt and stops when it ends. */
    public void setStage(Run run, StageRun stage, RunState state) {
        tx.sql.execute(
                """
                UPDATE stages SET state = ?, started_at = coalesce(started_at, ?), finished_at = ?, progress = NULL,
                                  failed_attempts = failed_attempts + ?
                WHERE run_id = ? AND position = ?""",
                Units.word(state),
                state == RunState.RUNNING ? tx.millis() : null,
                state.open() ? null : tx.millis(),
                state == RunState.RETRYING ? 1 : 0,
                run.id(),
                stage.position());
        tx.touch(run.submission());
    }

    public void setProgress(Run run, StageRun stage, Progress progress) {
        tx.sql.execute(
                "UPDATE stages SET progress = ? WHERE run_id = ? AND position = ?",
                Json.write(progress),
                run.id(),
                stage.position());
        tx.touch(run.submission());
    }

    /** Moves a run, and the stage it is at, to a state in which no engine works on it before {@code delay} passes. */
    public void setState(Run run, RunState state, @Nullable Problem problem, Duration delay) {
        run.currentStage().ifPresent(stage -> setStage(run, stage, state));
        if (!state.open()) {
            tx.sql.execute("UPDATE stages SET state = 'skipped' WHERE run_id = ? AND state = 'queued'", run.id());
        }
        tx.sql.execute(
                "UPDATE runs SET state = ?, problem = ?, not_before = ?, finished_at = ? WHERE id = ?",
                Units.word(state),
                tx.json(problem),
                tx.millis() + delay.toMillis(),
                state.open() ? null : tx.millis(),
                run.id());
        tx.touch(run.submission());
    }

    /** The runs that {@link SubmissionState} holds. */
    public Map<SubmissionId, List<Run>> current(List<SubmissionId> ids) {
        return Columns.inBatches(ids)
                .flatMap(some -> read(tx.sql.createQuery(WITH_STAGES + """
                                WHERE r.submission_id IN (<ids>) AND (r.finished_at IS NULL OR r.id >=
                                  (SELECT coalesce(max(id), 0) FROM runs WHERE submission_id = r.submission_id AND takes_compute))
                                ORDER BY r.id, s.position""").bindList("ids", some)).stream())
                .collect(Collectors.groupingBy(Run::submission));
    }

    private static List<Run> read(Query query) {
        return query.scanResultSet((results, context) -> {
            try (context) {
                ResultSet row = results.get();
                var runs = new ArrayList<Run>();
                boolean more = row.next();
                while (more) {
                    long id = row.getLong("id");
                    var submission = SubmissionId.parse(row.getString("submission_id"));
                    var kind = Columns.word(row, "kind", RunKind.class);
                    var state = Columns.word(row, "state", RunState.class);
                    String requestedBy = row.getString("requested_by");
                    String reason = row.getString("reason");
                    Problem problem = Columns.optionalJson(row, "problem", Problem.class);
                    var stages = new ArrayList<StageRun>();
                    for (; more && row.getLong("id") == id; more = row.next()) {
                        stages.add(stage(row));
                    }
                    runs.add(new Run(id, submission, kind, state, requestedBy, reason, problem, stages));
                }
                return runs;
            }
        });
    }

    private static StageRun stage(ResultSet row) throws SQLException {
        return new StageRun(
                row.getInt("position"),
                row.getString("name"),
                Columns.word(row, "stage_state", RunState.class),
                row.getInt("failed_attempts"),
                Columns.optionalTime(row, "started_at"),
                Columns.optionalTime(row, "stage_finished_at"),
                Columns.optionalJson(row, "progress", Progress.class),
                Columns.optionalDouble(row, "reported_s"));
    }
}
