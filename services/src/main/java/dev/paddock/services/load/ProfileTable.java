package dev.paddock.services.load;

import dev.paddock.model.load.Profile;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Optional;

/** Each submission's latest complete profile, and the one under way, which replaces it only when it is complete too. */
public final class ProfileTable {
    private final Transaction tx;

    public ProfileTable(Transaction tx) {
        this.tx = tx;
    }

    public Optional<Profile> draft(SubmissionId id) {
        return tx.sql
                .select("SELECT profile_draft FROM submissions WHERE id = ?", id.toString())
                .mapTo(String.class)
                .findOne()
                .map(json -> Json.read(json, Profile.class));
    }

    public void setDraft(SubmissionId id, Profile draft) {
        tx.submissions().set(id, "profile_draft", tx.redactedJson(draft));
    }

    public void finish(SubmissionId id, Profile profile) {
        tx.submissions().set(id, "profile", tx.redactedJson(profile));
        tx.submissions().set(id, "profile_draft", null);
    }

    /** Those that may have one, oldest first. */
    public List<SubmissionId> submissions() {
        return tx.sql
                .select(
                        "SELECT id FROM submissions WHERE profile IS NOT NULL OR reported IS NOT NULL ORDER BY created_at, version")
                .map((row, _) -> SubmissionId.parse(row.getString("id")))
                .list();
    }
}
