package dev.paddock.services.sweep;

import dev.paddock.model.history.Event;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Capacity;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.model.sweep.SweepResults;
import dev.paddock.model.sweep.Variation;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.load.StressRounds;
import dev.paddock.services.rating.RatingTable;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts sweeps, reads their tables, gives their servers turns on the GPUs, and ends them. */
public final class Sweeps {
    public static final Duration TURN_INTERVAL = Duration.ofSeconds(5);

    private final Store store;
    private final Targets targets;
    private final Submitter submitter;
    private final SweepPlanner planner;
    private final Ratings ratings;
    private final String actor;

    public Sweeps(Store store, Targets targets, Ratings ratings, String actor) {
        this.store = store;
        this.targets = targets;
        this.ratings = ratings;
        this.actor = actor;
        submitter = new Submitter(store, targets, actor);
        planner = new SweepPlanner(store, targets, submitter, new Resubmissions(store, targets, submitter));
    }

    /** @throws BadInputException if any of its versions would be refused */
    public SweepPlan plan(SubmissionId base, List<Variation> variations) {
        return planner.plan(base, variations);
    }

    /** Submits all of its versions, or none. */
    public Sweep start(SweepPlan plan) {
        return store.write(tx -> {
            var hosts = new HashMap<>(Map.of(SweepPlan.BASE_SERVER, plan.base().id()));
            var members = new ArrayList<SubmissionId>();
            for (SweepPlan.Version version : plan.versions()) {
                String reason = "swept from " + plan.base().id() + " with " + version.assignments();
                SubmissionId host = hosts.get(version.server());
                members.add(
                        host == null
                                ? startServer(tx, plan, version, reason)
                                : submitter.createSharing(tx, host, version.draft(), reason));
                hosts.putIfAbsent(version.server(), members.getLast());
            }
            var table = new SweepTable(tx);
            return table.get(table.create(plan.base().id(), plan.fields(), members, actor));
        });
    }

    /** The newest first. */
    public List<Sweep> list() {
        return store.read(tx -> new SweepTable(tx).all());
    }

    /** @param target null for every target */
    public List<Sweep> list(@Nullable String target) {
        return store.read(tx -> new SweepTable(tx)
                .all().stream()
                        .filter(sweep -> target == null
                                || new SubmissionTable(tx)
                                        .get(sweep.base())
                                        .target()
                                        .equals(target))
                        .toList());
    }

    public Sweep get(long id) {
        return store.read(tx -> new SweepTable(tx).get(id));
    }

    public SweepResults results(long id) {
        Sweep sweep = get(id);
        Stream.of(Pool.PEOPLE, Pool.JUDGE).forEach(ratings::refresh);
        Map<String, Rating> judged = store.read(tx -> new RatingTable(tx).of(Pool.JUDGE, sweep.contestants()));
        return new SweepResults(
                sweep,
                new StressRounds(store)
                        .sides(rounds(sweep)).stream()
                                .map(side -> SweepResults.Row.of(
                                        sweep,
                                        side,
                                        judged.get(side.state().id().toString())))
                                .toList());
    }

    /** The rounds that its table goes by. A base that was an imported page may have been removed since. */
    public List<Side.Choice> rounds(Sweep sweep) {
        Set<SubmissionId> known = store.read(tx -> new SubmissionSearch(tx).submissions(sweep.contestants()))
                .keySet();
        return sweep.contestants().stream()
                .filter(known::contains)
                .map(id -> new Side.Choice(
                        id, new StressRounds(store).latestLikeTheCheck(id).orElse(null)))
                .toList();
    }

    /** What {@link #keep} would do, a line for each thing. */
    public List<String> consequencesOfKeeping(long id, SubmissionId winner) {
        Sweep sweep = get(id);
        Map<Boolean, List<SubmissionId>> removable = store.read(tx -> losers(tx, sweep, winner));
        var lines = new ArrayList<>(new Actions(store, targets, actor)
                .consequences(Action.TEARDOWN, removable.getOrDefault(true, List.of())));
        removable
                .getOrDefault(false, List.of())
                .forEach(spared -> lines.add("Keeps " + spared + ", which cannot be torn down now"));
        lines.add((store.read(tx -> Action.REACTIVATE.allowedOn(new SubmissionSearch(tx).state(winner)))
                        ? "Reactivates "
                        : "Keeps ")
                + winner);
        if (!winner.equals(sweep.base())) {
            lines.add("Keeps " + sweep.base() + ", which the sweep began from");
        }
        return lines;
    }

    /**
     * Tears down every other version, and brings the winner back if it had given up its turn.
     *
     * @return those that something was queued for
     */
    public List<SubmissionId> keep(long id, SubmissionId winner, String reason) {
        var actions = new Actions(store, targets, actor);
        return store.write(tx -> {
            Sweep sweep = new SweepTable(tx).get(id);
            tx.lockAll(sweep.contestants().stream().map(Subject::key).toList());
            var touched = new ArrayList<>(losers(tx, sweep, winner).getOrDefault(true, List.of()));
            touched.forEach(loser -> actions.apply(
                    tx, Action.TEARDOWN, loser, "sweep " + id + " kept " + winner + Sentences.because(reason)));
            if (Action.REACTIVATE.allowedOn(new SubmissionSearch(tx).state(winner))) {
                actions.apply(tx, Action.REACTIVATE, winner, "kept from sweep " + id);
                touched.add(winner);
            }
            new SweepTable(tx).setKept(id, winner);
            new SubmissionTable(tx)
                    .record(
                            winner,
                            actor,
                            Event.other("kept"),
                            "the winner of sweep " + id + Sentences.because(reason));
            return touched;
        });
    }

    /** Where a version waits for GPUs, deactivates the oldest server of its own sweep that has been measured. */
    public void takeTurns() {
        // Looking first keeps an idle engine from writing.
        for (Sweep sweep : store.read(tx -> new SweepTable(tx)
                .waiting().stream()
                        .filter(waiting -> !nextToYield(tx, waiting).isEmpty())
                        .toList())) {
            store.update(tx -> {
                tx.lockAll(sweep.members().stream().map(Subject::key).toList());
                nextToYield(tx, new SweepTable(tx).get(sweep.id()))
                        .forEach(id -> new Actions(store, targets, HistoryEntry.ENGINE)
                                .apply(
                                        tx,
                                        Action.DEACTIVATE,
                                        id,
                                        "measured, and the next version of sweep " + sweep.id() + " needs its GPUs"));
            });
        }
    }

    private SubmissionId startServer(Transaction tx, SweepPlan plan, SweepPlan.Version first, String reason) {
        SubmissionId id = submitter.create(tx, first.draft(), reason);
        Capacity room = plan.versions().stream()
                .filter(version -> version.server() == first.server())
                .map(version -> version.draft().spec().capacity())
                .reduce(Capacity::or)
                .orElseThrow();
        new DeploymentTable(tx).setCapacity(DeploymentName.createdFor(id), room);
        return id;
    }

    /** Its other versions that are not torn down, by whether they may be. */
    private static Map<Boolean, List<SubmissionId>> losers(Transaction tx, Sweep sweep, SubmissionId winner) {
        if (!sweep.contestants().contains(winner)) {
            throw new BadInputException(
                    winner + " is not in sweep " + sweep.id() + ". See `paddock sweeps show " + sweep.id() + "`.");
        }
        SubmissionState kept = new SubmissionSearch(tx).state(winner);
        if (kept.submission().status() == Status.FAILED
                || kept.submission().status() == Status.TORNDOWN
                || kept.hasOpen(Lifecycle.TEARDOWN.kind())) {
            throw new ConflictException(winner + " has failed or is torn down, so it cannot be kept. Choose another.");
        }
        return sweep.members().stream()
                .filter(id -> !id.equals(winner))
                .map(new SubmissionSearch(tx)::state)
                .filter(state -> !(Action.TEARDOWN.on(state) instanceof Action.Needless))
                .collect(Collectors.groupingBy(
                        Action.TEARDOWN::allowedOn, Collectors.mapping(SubmissionState::id, Collectors.toList())));
    }

    /** All users of one server. One that a person has brought back, or that serves anything outside the sweep, keeps its GPUs. */
    private static List<SubmissionId> nextToYield(Transaction tx, Sweep sweep) {
        List<SubmissionState> states =
                sweep.members().stream().map(new SubmissionSearch(tx)::state).toList();
        boolean wanted = states.stream()
                .anyMatch(state ->
                        state.stalledRun().filter(Lifecycle.DEPLOY::isKindOf).isPresent()
                                && new GpuTable(tx).isQueued(state.submission().deploymentName()));
        if (!wanted || sweep.kept() != null || states.stream().anyMatch(SubmissionState::leaving)) {
            return List.of();
        }
        List<SubmissionId> measured = states.stream()
                .filter(state -> state.serving()
                        && state.idle()
                        && Lifecycle.DEPLOY.isKindOf(state.lastDeployment())
                        && state.endpoints().isEmpty()
                        && Action.DEACTIVATE.allowedOn(state))
                .map(SubmissionState::id)
                .toList();
        return states.stream()
                .map(state ->
                        Objects.requireNonNull(state.submission().deployment()).users())
                .filter(users -> !users.isEmpty() && measured.containsAll(users))
                .findFirst()
                .orElse(List.of());
    }
}
