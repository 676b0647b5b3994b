package dev.paddock.services.evaluation;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.ConversationFile;
import dev.paddock.services.conversation.ConversationSet;
import dev.paddock.services.conversation.ConversationTable;
import dev.paddock.services.db.Store;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.SubmissionTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Setting up the reward model and the judges, and the conversations that they are given. */
public final class EvaluatorSetup {
    private final Store store;
    private final Models models;

    private final String actor;

    public EvaluatorSetup(Models models, String actor) {
        this.actor = actor;
        this.store = models.store();
        this.models = models;
    }

    public Optional<Evaluator> find(Role role) {
        return store.read(tx -> new EvaluatorTable(tx).find(role));
    }

    /** As {@link #read} takes them; empty if none is set. */
    public Map<String, String> values(Role role) {
        return find(role)
                .map(evaluator -> Json.formValues(evaluator, Evaluator.fields(role)))
                .orElse(Map.of());
    }

    /**
     * Checks values without the network.
     *
     * @throws InvalidFieldsException with every mistake
     */
    public Evaluator read(Role role, Map<String, String> values) {
        return Evaluator.read(role, values, (evaluator, fields) -> {
            values.forEach((key, value) -> {
                if (store.secrets().appearIn(value) || (key.equals("url") && value.contains("?"))) {
                    fields.reject(
                            key,
                            "may hold a key, which must not be stored; set " + Secrets.keyOf(role)
                                    + " in the environment instead");
                }
            });
            String submission = evaluator.submission();
            try {
                if (submission != null) {
                    store.read(tx -> new SubmissionTable(tx).get(SubmissionId.parse(submission)));
                } else if (evaluator.url() != null) {
                    var _ = new EvaluatorServer(evaluator, store.secrets());
                }
            } catch (BadInputException e) {
                String message = String.valueOf(e.getMessage());
                boolean ofFile = evaluator.caFile() != null && message.contains(evaluator.caFile());
                fields.reject(submission != null ? "submission" : ofFile ? Evaluator.CA_FILE : "url", message);
            }
        });
    }

    public void save(Evaluator evaluator) {
        store.update(tx -> {
            new EvaluatorTable(tx).save(evaluator);
            new EventTable(tx)
                    .add(actor, "evaluator set", null, Units.word(evaluator.role()) + ": " + evaluator.describe());
        });
    }

    public void remove(Role role, String reason) {
        store.update(tx -> {
            new EvaluatorTable(tx).remove(role);
            new EventTable(tx).add(actor, "evaluator removed", null, Units.word(role) + Sentences.because(reason));
        });
    }

    /** For one that need not have been saved. */
    public List<Check> test(Evaluator evaluator) {
        return EvaluatorCheck.of(evaluator, models).stream()
                .map(store.secrets()::redact)
                .toList();
    }

    /** Which conversations are in use, in a few words. */
    public String conversations() {
        return new ConversationSet(store).describe();
    }

    /** The first of them, as they were understood. */
    public List<Conversation> firstConversations(int limit) {
        if (limit < 1) {
            throw new BadInputException("The limit must be 1 or more.");
        }
        return new ConversationSet(store).first(limit);
    }

    /**
     * @param file null to go back to the built-in ones
     * @return what came of it, in words
     */
    public String useConversations(@Nullable Path file) {
        var content =
                file == null ? new ConversationFile.Content(List.of(), 0, List.of()) : ConversationFile.read(file);
        String name = file == null ? null : String.valueOf(file.getFileName());
        store.update(tx -> {
            new ConversationTable(tx).replace(name, content.conversations());
            new EventTable(tx).add(actor, "conversations set", null, requireNonNullElse(name, "the built-in ones"));
        });
        return store.secrets()
                .redact(Stream.of(
                                Stream.of("Using " + conversations() + "."),
                                content.notes().stream(),
                                Stream.ofNullable(file).map(_ -> content.first()))
                        .flatMap(Function.identity())
                        .collect(joining(" ")));
    }
}
