package dev.paddock.services.load;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.submission.FollowUps;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Targets;
import java.util.Map;
import java.util.Optional;

/** Asks for profiles, which an engine then measures, and says how they stand. */
public final class Profiles {
    private final Store store;
    private final Targets targets;
    private final String actor;

    public Profiles(Store store, Targets targets, String actor) {
        this.store = store;
        this.targets = targets;
        this.actor = actor;
    }

    /**
     * Takes the place of any profile under way, and goes before scoring and battles, which then continue.
     *
     * @param values of {@link ProfilePlan#FIELDS}
     */
    public void start(SubmissionId id, Map<String, String> values) {
        store.update(tx -> {
            SubmissionState state = tx.search().state(id);
            Models.requireWorkable(state);
            ProfilePlan plan = ProfilePlan.read(
                    values,
                    targets.named(state.submission().target()).profiling().budgetS());
            tx.runs().cancel(state.followUps());
            FollowUps.profile(tx, id, plan, actor, "profile requested");
            tx.runs()
                    .queueAgain(state.followUps().stream()
                            .filter(run -> run.kind() != RunKind.PROFILE)
                            .toList());
            tx.history().add(id, actor, "profiling", "profile requested");
        });
    }

    /** The profile under way, or else the latest complete one, or else what an unfinished one left. */
    public Optional<Profile> shown(SubmissionId id) {
        return store.read(tx -> {
            SubmissionState state = tx.search().state(id);
            Optional<Profile> draft =
                    tx.profiles().draft(id).filter(begun -> !begun.points().isEmpty());
            return state.hasOpen(RunKind.PROFILE)
                    ? draft.or(state::profile)
                    : state.profile().or(() -> draft);
        });
    }
}
