package dev.paddock.services.rating;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pairing;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.conversation.ConversationSet;
import dev.paddock.services.db.Store;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Pause;
import dev.paddock.services.submission.Chat;
import dev.paddock.services.submission.Models;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Blind battles between deployed models, for a person to decide. */
public final class Arena {

    /** How much of a conversation is kept with a vote. */
    private static final int KEPT_CHARS = 4000;

    /** The ratings that a vote has left its two models with. */
    public record Reveal(Rating left, Rating right) {}

    private final Store store;
    private final Models models;
    private final Ratings ratings;
    private final String actor;

    public Arena(Models models, Ratings ratings, String actor) {
        this.store = models.store();
        this.models = models;
        this.ratings = ratings;
        this.actor = actor;
    }

    /** @param message the user's own, or null for one of the workspace's conversations */
    public Conversation conversation(@Nullable String message) {
        if (message == null) {
            return new ConversationSet(store).any();
        }
        Chat.requireMessage(message);
        return Conversation.plain().with(Conversation.plain().userName(), message);
    }

    /**
     * Those that could be drawn now.
     *
     * @param target null for every target
     */
    public List<SubmissionId> answering(@Nullable String target) {
        return store.read(tx -> Models.answeringOn(tx, target));
    }

    /** Two models' replies, on random sides. It returns when both are there, so that speed gives neither away. */
    public ReplyPair pair(Conversation conversation) {
        return pair(conversation, List.of(), null);
    }

    /**
     * @param among the only ones that may be drawn; empty for all on the target
     * @param target null for every target
     */
    public ReplyPair pair(Conversation conversation, List<SubmissionId> among, @Nullable String target) {
        List<SubmissionId> answering = among.isEmpty()
                ? answering(target)
                : answering(null).stream().filter(among::contains).toList();
        if (answering.size() < 2) {
            throw new ConflictException(
                    "A battle needs two deployed models that are answering. Deploy or reactivate another.");
        }
        Pairing pairing = ratings.pairing(Pool.PEOPLE, answering);
        SubmissionId first = pairing.leastCertain(answering);
        var sides = new ArrayList<>(List.of(
                first,
                pairing.opponent(
                        first,
                        answering.stream().filter(id -> !id.equals(first)).toList())));
        Collections.shuffle(sides);
        List<String> replies = sides.stream()
                .gather(Gatherers.mapConcurrent(2, id -> models.open(id).reply(conversation)))
                .toList();
        Pause.checkCancelled();
        return new ReplyPair(
                UUID.randomUUID().toString(),
                conversation.ending(KEPT_CHARS),
                sides.get(0),
                replies.get(0),
                sides.get(1),
                replies.get(1));
    }

    /** A second vote on the same pair changes nothing. */
    public Reveal vote(ReplyPair pair, Winner winner) {
        store.update(tx -> new BattleTable(tx).add(pair, BattleSource.ARENA, winner, actor));
        ratings.refresh(Pool.PEOPLE);
        Map<String, Rating> now =
                store.read(tx -> new RatingTable(tx).of(Pool.PEOPLE, List.of(pair.left(), pair.right())));
        return new Reveal(
                requireNonNull(now.get(pair.left().toString())),
                requireNonNull(now.get(pair.right().toString())));
    }

    /** Takes back a vote that was just given. */
    public void undo(ReplyPair pair) {
        store.update(tx -> {
            new BattleTable(tx).withdraw(pair.id());
            new EventTable(tx).add(actor, "vote undone", null, pair.left() + " against " + pair.right());
        });
        ratings.refresh(Pool.PEOPLE);
    }
}
