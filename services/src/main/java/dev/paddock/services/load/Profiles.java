package dev.paddock.services.load;

import dev.paddock.model.history.Event;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePlan;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Targets;
import java.util.Map;
import java.util.Optional;

/** Asks for profiles, which an engine then measures, and says how they stand. */
public final class Profiles {
    private final Store store;
    private final Targets targets;
    private final ProfileStage stage;
    private final String actor;

    public Profiles(Models models, String actor) {
        this.store = models.store();
        this.targets = models.targets();
        this.stage = new ProfileStage(models);
        this.actor = actor;
    }

    /**
     * Takes the place of any profile under way, and goes before scoring and battles, which then continue.
     *
     * @param values of {@link ProfilePlan#FIELDS}
     */
    public void start(SubmissionId id, Map<String, String> values) {
        store.update(tx -> {
            SubmissionState state = new SubmissionSearch(tx).state(id);
            Models.requireWorkable(state);
            ProfilePlan plan = ProfilePlan.read(
                    values,
                    targets.of(state.submission().targetId()).profiling().budgetS());
            new RunTable(tx).cancel(state.followUps());
            stage.start(tx, state.submission(), plan, actor, "profile requested");
            new RunTable(tx)
                    .queueAgain(state.followUps().stream()
                            .filter(run -> !run.kind().equals(Profile.RUN))
                            .toList());
            new SubmissionTable(tx).record(id, actor, Event.other("profiling"), "profile requested");
        });
    }

    /** The profile under way, or else the latest complete one, or else what an unfinished one left. */
    public Optional<Profile> shown(SubmissionId id) {
        return store.read(tx -> {
            SubmissionState state = new SubmissionSearch(tx).state(id);
            Optional<Profile> draft = new SubmissionTable(tx)
                    .profileDraft(id)
                    .filter(begun -> !begun.points().isEmpty());
            return state.hasOpen(Profile.RUN)
                    ? draft.or(state::profile)
                    : state.profile().or(() -> draft);
        });
    }
}
