package dev.paddock.services.evaluation;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import java.util.Optional;

/** The workspace's reward model and judges. */
public record EvaluatorTable(Transaction tx) {

    public Optional<Evaluator> find(Role role) {
        return tx.sql()
                .select("SELECT settings FROM evaluators WHERE role = ?", role)
                .mapTo(String.class)
                .findOne()
                .map(json -> StoredEvaluator.COLUMN.read(json, "the evaluator " + Units.word(role)));
    }

    /** For work that only goes around an evaluator, and must not stop with it. */
    public Optional<Evaluator> readable(Role role) {
        return tx.ifReadable(() -> find(role)).flatMap(found -> found);
    }

    /** @throws BadInputException if none is set */
    public Evaluator get(Role role) {
        return find(role).orElseThrow(() -> new BadInputException(role.absence()));
    }

    public void save(Evaluator evaluator) {
        remove(evaluator.role());
        tx.sql()
                .execute(
                        "INSERT INTO evaluators (role, settings) VALUES (?, ?)",
                        evaluator.role(),
                        StoredEvaluator.COLUMN.write(evaluator));
    }

    public void remove(Role role) {
        tx.lock("evaluators");
        tx.sql().execute("DELETE FROM evaluators WHERE role = ?", role);
        tx.changed(Topic.EVALUATORS);
    }
}
