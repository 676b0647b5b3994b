package dev.paddock.services.evaluation;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.util.Optional;

/** The workspace's reward model and judges. */
public final class EvaluatorTable {
    private final Transaction tx;

    public EvaluatorTable(Transaction tx) {
        this.tx = tx;
    }

    public Optional<Evaluator> find(Role role) {
        return tx.sql
                .select("SELECT settings FROM evaluators WHERE role = ?", Units.word(role))
                .map((row, _) -> Json.read(row.getString(1), Evaluator.class))
                .findOne();
    }

    /** @throws BadInputException if none is set */
    public Evaluator get(Role role) {
        return find(role).orElseThrow(() -> new BadInputException(role.absence()));
    }

    public void save(Evaluator evaluator) {
        remove(evaluator.role());
        tx.sql.execute("INSERT INTO evaluators VALUES (?, ?)", Units.word(evaluator.role()), Json.write(evaluator));
    }

    public void remove(Role role) {
        tx.sql.execute("DELETE FROM evaluators WHERE role = ?", Units.word(role));
        tx.touchWorkspace();
    }
}
