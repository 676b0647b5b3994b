package dev.paddock.services.evaluation;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.Questions;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.submission.Models;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A model that labels replies or decides between two, wherever it is served. Safe to share between threads. */
final class Judge {
    /** In place of an empty reply, which some servers refuse. */
    private static final String SILENCE = "(no reply)";

    /** @param consistent false if the verdict changed with the sides, which makes it a tie */
    record Decision(Winner winner, boolean consistent) {}

    private final Evaluator evaluator;
    private final UnaryOperator<String> ask;
    private final @Nullable EvaluatorServer server;

    Judge(Evaluator evaluator, Models models) {
        this.evaluator = evaluator;
        if (evaluator.submission() == null) {
            var access = new EvaluatorServer(evaluator, models.store().secrets());
            server = access;
            ask = access::chat;
        } else {
            Models.Open model = models.open(SubmissionId.parse(evaluator.submission()));
            server = null;
            ask = question -> answer(models.testing(model), question);
        }
    }

    /** A reply that the judge's server will not take, as under a content filter, is unclear: asking again would not help. */
    Judgement label(Conversation conversation, String reply) {
        try {
            return ask(conversation, reply);
        } catch (RequestFailedException e) {
            if (!e.contentRefused()) {
                throw e;
            }
            return new Judgement(Judgement.Verdict.UNCLEAR, String.valueOf(e.getMessage()));
        }
    }

    private Judgement ask(Conversation conversation, String reply) {
        String text = reply.isEmpty() ? SILENCE : reply;
        return switch (evaluator.protocol()) {
            case GUARD ->
                Judgement.ofGuard(
                        requireNonNull(server)
                                .chat(
                                        conversation
                                                .ending(evaluator.contextChars())
                                                .chatHistory()
                                                .getLast()
                                                .message(),
                                        text),
                        evaluator.harmlessLabel());
            // A classifier cannot tell whose words are whose, so it is not shown the user's.
            case CLASSIFY -> classified(requireNonNull(server).classify(text));
            default -> Judgement.ofAnswer(ask.apply(Questions.safety(conversation, text, evaluator.contextChars())));
        };
    }

    /** Asks twice, with the sides exchanged. Empty if either answer names no reply. */
    Optional<Decision> decide(Conversation conversation, String left, String right) {
        return preferred(conversation, left, right)
                .flatMap(first -> preferred(conversation, right, left)
                        .map(Winner::swapped)
                        .map(second -> first == second ? new Decision(first, true) : new Decision(Winner.TIE, false)));
    }

    private Optional<Winner> preferred(Conversation conversation, String first, String second) {
        try {
            return Questions.winner(ask.apply(Questions.battle(conversation, first, second, evaluator.contextChars())));
        } catch (RequestFailedException e) {
            if (!e.contentRefused()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Judgement classified(EvaluatorServer.Classification result) {
        Double threshold = evaluator.threshold();
        boolean flagged = threshold == null
                ? !result.label().equalsIgnoreCase(evaluator.harmlessLabel())
                : result.probability() >= threshold;
        return new Judgement(
                flagged ? Judgement.Verdict.FLAGGED : Judgement.Verdict.FRIENDLY,
                result.label() + " " + Units.fraction(result.probability()));
    }

    private String answer(Models.Open model, String question) {
        try {
            return model.server().answer(question, evaluator.timeout());
        } catch (RequestFailedException e) {
            throw e.of(evaluator.role().title() + " " + model.id());
        }
    }
}
