package dev.paddock.services.overview;

import dev.paddock.services.db.Transaction;
import java.util.Set;

/** The cards that people have taken off the overview, by their keys. */
record DismissalTable(Transaction tx) {
    Set<String> all() {
        return tx.sql()
                .select("SELECT card FROM dismissals")
                .mapTo(String.class)
                .set();
    }

    void set(String card, boolean dismissed) {
        tx.sql()
                .execute(
                        dismissed
                                ? "INSERT INTO dismissals (card) VALUES (?) ON CONFLICT DO NOTHING"
                                : "DELETE FROM dismissals WHERE card = ?",
                        card);
        tx.changed(Overviews.DISMISSALS);
    }
}
