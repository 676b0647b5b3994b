package dev.paddock.services.db;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What there is one of: the workspace's id, and small values by name. */
public record WorkspaceTable(Transaction tx) {
    private static final int ID_BYTES = 6;
    private static final String COPIED_TO = "copied_to";

    public Optional<String> preference(String name) {
        return tx.sql()
                .select("SELECT value FROM preferences WHERE name = ?", name)
                .mapTo(String.class)
                .findOne();
    }

    /** @param value null to forget it */
    public void setPreference(String name, @Nullable String value) {
        if (value == null) {
            tx.sql().execute("DELETE FROM preferences WHERE name = ?", name);
        } else {
            tx.sql()
                    .execute(
                            "INSERT INTO preferences (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                            name,
                            value);
        }
    }

    /** The team's database that has taken over from this one, if any has. */
    public Optional<String> copiedTo() {
        return preference(COPIED_TO);
    }

    public void setCopiedTo(@Nullable String location) {
        setPreference(COPIED_TO, location);
    }

    Optional<String> id() {
        return tx.sql().select("SELECT id FROM workspace").mapTo(String.class).findOne();
    }

    /** From now on, nothing that bears the old id is this workspace's. */
    public void renewId() {
        tx.sql().execute("UPDATE workspace SET id = ?", randomId());
    }

    void create() {
        tx.lock("workspace");
        if (id().isEmpty()) {
            tx.sql().execute("INSERT INTO workspace (id, pruned_stamp) VALUES (?, 0)", randomId());
        }
    }

    private static String randomId() {
        byte[] random = new byte[ID_BYTES];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
