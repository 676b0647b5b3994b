package dev.paddock.services.rating;

import dev.paddock.model.access.Token;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Vote;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Store;
import java.util.Optional;

/** Pairs and votes for the holder of a token. */
public final class ApiVotes {
    private final Store store;
    private final Arena arena;
    private final VoteBatcher votes;

    public ApiVotes(Store store, Arena arena) {
        this.store = store;
        this.arena = arena;
        this.votes = new VoteBatcher(store);
    }

    /** Two blind replies, kept so that any engine can take the vote. */
    public ReplyPair pair(Conversation conversation) {
        ReplyPair pair = arena.pair(conversation);
        store.update(tx -> new VoteTable(tx).open(pair));
        return pair;
    }

    /** For a pair from {@link #pair}. It returns once the vote is stored. */
    public Vote.Receipt vote(Token token, String pair, Winner winner) {
        // An id with a slash is a sender's own, and no other's to look up.
        return Optional.of(pair)
                .filter(id -> !id.contains("/"))
                .flatMap(id -> votes.cast(new Vote(id, null, winner, token.actor())))
                .orElseThrow(
                        () -> new NotFoundException(
                                "There is no such pair, or it is over a day old. Name model_a and model_b for a pair of your own."));
    }

    /** For replies that the sender has put side by side, under an id of their own. */
    public Vote.Receipt vote(Token token, String id, SubmissionId left, SubmissionId right, Winner winner) {
        if (left.equals(right)) {
            throw new BadInputException("model_a and model_b are the same. Name two models.");
        }
        var pair = new ReplyPair(token.name() + "/" + id, Conversation.opening("", ""), left, "", right, "");
        Vote.Receipt receipt = votes.cast(new Vote(pair.id(), pair, winner, token.actor()))
                .orElseThrow(
                        () -> new NotFoundException(left + " or " + right + " is no submission of this workspace."));
        if (!receipt.left().equals(left) || !receipt.right().equals(right)) {
            throw new ConflictException(
                    "That battle_id belongs to other models, or to these in the other order. Use a new one.");
        }
        return receipt;
    }
}
