package dev.paddock.services.db;

import dev.paddock.model.submission.RankingRule;
import dev.paddock.model.submission.Submission;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What there is one of: the workspace's id, its change counter and the window's remembered choices. */
public final class WorkspaceTable {
    private static final int ID_BYTES = 6;
    private static final String COPIED_TO = "copied_to";

    private static final String RANKING = "ranked_output_tokens";

    private final Transaction tx;

    WorkspaceTable(Transaction tx) {
        this.tx = tx;
    }

    public Optional<String> preference(String name) {
        return tx.sql
                .select("SELECT value FROM preferences WHERE name = ?", name)
                .mapTo(String.class)
                .findOne();
    }

    /** @param value null to forget it */
    public void setPreference(String name, @Nullable String value) {
        tx.sql.execute("DELETE FROM preferences WHERE name = ?", name);
        if (value != null) {
            tx.sql.execute("INSERT INTO preferences VALUES (?, ?)", name, value);
        }
    }

    /** The team's database that has taken over from this one, if any has. */
    public Optional<String> copiedTo() {
        return preference(COPIED_TO);
    }

    public RankingRule rankingRule() {
        return preference(RANKING).flatMap(RankingRule::parse).orElse(RankingRule.DEFAULT);
    }

    public void setRankingRule(RankingRule rule) {
        setPreference(RANKING, rule.toString());
        tx.touchWorkspace();
    }

    public boolean isSample() {
        return tx.targets().readOnly().contains(Submission.SAMPLE);
    }

    public void setCopiedTo(@Nullable String location) {
        setPreference(COPIED_TO, location);
    }

    Optional<String> id() {
        return tx.sql.select("SELECT id FROM workspace").mapTo(String.class).findOne();
    }

    /** From now on, nothing that bears the old id is this workspace's. */
    public void renewId() {
        tx.sql.execute("UPDATE workspace SET id = ?", randomId());
        tx.touchWorkspace();
    }

    void create() {
        if (id().isEmpty()) {
            tx.sql.execute("INSERT INTO workspace VALUES (?, 0)", randomId());
        }
    }

    private static String randomId() {
        byte[] random = new byte[ID_BYTES];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    long lastChange() {
        return tx.sql
                .select("SELECT last_change FROM workspace")
                .mapTo(long.class)
                .one();
    }
}
