package dev.paddock.services.db;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.access.TokenTable;
import dev.paddock.services.conversation.ConversationTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.engine.LeaseTable;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.evaluation.EvaluationTable;
import dev.paddock.services.evaluation.EvaluatorTable;
import dev.paddock.services.evaluation.SafetyTable;
import dev.paddock.services.history.ActivityTable;
import dev.paddock.services.history.AlertTable;
import dev.paddock.services.history.HistoryTable;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.load.ProfileTable;
import dev.paddock.services.load.StressTable;
import dev.paddock.services.logs.LogRetention;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.overview.OverviewQueries;
import dev.paddock.services.pages.PageTable;
import dev.paddock.services.policy.PolicyTable;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.rating.RatingTable;
import dev.paddock.services.rating.VoteTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.weights.WeightsTable;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The tables, as one transaction sees them. It belongs to one thread and ends with the call that was given it. */
public final class Transaction {
    public final Handle sql;
    public final Secrets secrets;
    public final String localTarget;
    private final Instant now;
    private final Set<SubmissionId> changed;
    private boolean workspaceChanged;

    Transaction(Handle sql, Instant now, Secrets secrets, String localTarget) {
        this(sql, now, secrets, localTarget, new HashSet<>());
    }

    private Transaction(Handle sql, Instant now, Secrets secrets, String localTarget, Set<SubmissionId> changed) {
        this.changed = changed;
        this.sql = sql;
        this.localTarget = localTarget;
        this.now = now;
        this.secrets = secrets;
    }

    public Instant now() {
        return now;
    }

    /** Whether this process can work on a target: any cluster, but no computer except its own. */
    public boolean reaches(String target) {
        return Submission.isCluster(target) || target.equals(localTarget);
    }

    /** The same transaction, writing as if at another time. */
    public Transaction at(Instant time) {
        return new Transaction(sql, time, secrets, localTarget, changed);
    }

    public OverviewQueries overview() {
        return new OverviewQueries(this);
    }

    public ActivityTable activity() {
        return new ActivityTable(this);
    }

    public AlertTable alerts() {
        return new AlertTable(this);
    }

    public TokenTable tokens() {
        return new TokenTable(this);
    }

    public VoteTable votes() {
        return new VoteTable(this);
    }

    public LogRetention retention() {
        return new LogRetention(this);
    }

    public WorkspaceTable workspace() {
        return new WorkspaceTable(this);
    }

    public SubmissionTable submissions() {
        return new SubmissionTable(this);
    }

    public SubmissionSearch search() {
        return new SubmissionSearch(this);
    }

    public HistoryTable history() {
        return new HistoryTable(this);
    }

    public RunTable runs() {
        return new RunTable(this);
    }

    public LeaseTable leases() {
        return new LeaseTable(this);
    }

    public EngineTable engines() {
        return new EngineTable(this);
    }

    public WeightsTable weights() {
        return new WeightsTable(this);
    }

    public TargetTable targets() {
        return new TargetTable(this);
    }

    public GpuTable gpus() {
        return new GpuTable(this);
    }

    public LogTable logs() {
        return new LogTable(this);
    }

    public StressTable stress() {
        return new StressTable(this);
    }

    public ProfileTable profiles() {
        return new ProfileTable(this);
    }

    public BattleTable battles() {
        return new BattleTable(this);
    }

    public RatingTable ratings() {
        return new RatingTable(this);
    }

    public EvaluatorTable evaluators() {
        return new EvaluatorTable(this);
    }

    public ConversationTable conversations() {
        return new ConversationTable(this);
    }

    public EvaluationTable evaluations() {
        return new EvaluationTable(this);
    }

    public SafetyTable safety() {
        return new SafetyTable(this);
    }

    public PageTable pages() {
        return new PageTable(this);
    }

    public PolicyTable policies() {
        return new PolicyTable(this);
    }

    public long millis() {
        return now.toEpochMilli();
    }

    @Nullable
    public String json(@Nullable Problem problem) {
        return problem == null ? null : Json.write(secrets.redact(problem));
    }

    /** For a record that holds what people or models wrote. */
    public String redactedJson(Object value) {
        return Json.write(value, secrets::redact);
    }

    /** Tells the {@link Feed} of a change that belongs to no submission. */
    public void touchWorkspace() {
        workspaceChanged = true;
    }

    /** Marks a submission for the {@link Feed}. */
    public void touch(SubmissionId id) {
        changed.add(id);
    }

    void publishChanges() {
        if (workspaceChanged || !changed.isEmpty()) {
            sql.execute("UPDATE workspace SET last_change = last_change + 1");
            Columns.inBatches(List.copyOf(changed))
                    .forEach(ids -> sql.createUpdate(
                                    "UPDATE submissions SET last_change = (SELECT last_change FROM workspace) WHERE id IN (<ids>)")
                            .bindList("ids", ids)
                            .execute());
        }
    }
}
