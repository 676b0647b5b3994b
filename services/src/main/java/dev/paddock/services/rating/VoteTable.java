package dev.paddock.services.rating;

import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Vote;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.EmptyHandling;
import org.jdbi.v3.core.statement.Query;

/** Votes that come through the API, many to a transaction, and the blind pairs that await one. */
public record VoteTable(Transaction tx) {
    static final Duration PAIR_KEPT = Duration.ofDays(1);

    public void open(ReplyPair pair) {
        tx.sql()
                .execute(
                        "INSERT INTO open_pairs (id, issued_at, replies) VALUES (?, ?, ?)",
                        pair.id(),
                        tx.now(),
                        StoredReplyPair.COLUMN.write(pair, tx.secrets()));
    }

    public void expire() {
        tx.sql().execute("DELETE FROM open_pairs WHERE issued_at < ?", tx.now().minus(PAIR_KEPT));
    }

    /** @return for each vote its receipt, or nothing if its handedOut or one of its models is unknown */
    public List<Optional<Vote.Receipt>> cast(List<Vote> votes) {
        List<String> ids = votes.stream()
                .flatMap(vote -> Stream.of(vote.id(), pairId(vote)))
                .distinct()
                .toList();
        tx.lockAll(ids.stream().map(BattleTable::lockOf).toList());
        record Decided(String id, SubmissionId leftModel, SubmissionId rightModel, Winner winner) {}
        record Open(String id, String replies) {}
        var decided = new HashMap<String, Vote.Receipt>();
        select("SELECT id, left_model, right_model, winner FROM battles", ids)
                .mapTo(Decided.class)
                .forEach(row -> decided.put(
                        row.id(), new Vote.Receipt(row.leftModel(), row.rightModel(), row.winner(), false)));
        Map<String, ReplyPair> open =
                select("SELECT id, replies FROM open_pairs", ids).mapTo(Open.class).list().stream()
                        .flatMap(row ->
                                tx
                                        .ifReadable(() ->
                                                StoredReplyPair.COLUMN.read(row.replies(), "the pair " + row.id()))
                                        .stream())
                        .collect(Collectors.toMap(ReplyPair::id, pair -> pair));
        Set<String> models = select(
                        "SELECT id FROM submissions",
                        votes.stream()
                                .flatMap(vote -> Stream.ofNullable(vote.pair()))
                                .flatMap(pair -> Stream.of(pair.left(), pair.right()))
                                .map(SubmissionId::toString)
                                .distinct()
                                .toList())
                .mapTo(String.class)
                .set();

        var battles = new ArrayList<Battle>();
        var receipts = new ArrayList<Optional<Vote.Receipt>>();
        for (Vote sent : votes) {
            // A handedOut's id stays the handedOut's when the sender also names the models.
            ReplyPair handedOut = open.get(pairId(sent));
            boolean ofPair = handedOut != null || decided.containsKey(pairId(sent));
            Vote vote = ofPair ? new Vote(pairId(sent), null, sent.winner(), sent.voter()) : sent;
            if (handedOut != null
                    && sent.pair() != null
                    && !(handedOut.left().equals(sent.pair().left())
                            && handedOut.right().equals(sent.pair().right()))) {
                receipts.add(Optional.of(new Vote.Receipt(handedOut.left(), handedOut.right(), sent.winner(), false)));
                continue;
            }
            ReplyPair named = vote.pair();
            ReplyPair pair = named == null
                    ? open.get(vote.id())
                    : models.containsAll(List.of(
                                    named.left().toString(), named.right().toString()))
                            ? named
                            : null;
            if (pair == null || decided.containsKey(vote.id())) {
                receipts.add(Optional.ofNullable(decided.get(vote.id())));
            } else {
                battles.add(new Battle(pair, BattleSource.API, vote.winner(), vote.voter(), tx.now()));
                receipts.add(Optional.of(new Vote.Receipt(pair.left(), pair.right(), vote.winner(), true)));
                decided.put(vote.id(), new Vote.Receipt(pair.left(), pair.right(), vote.winner(), false));
            }
        }
        new BattleTable(tx).addNew(battles);
        open.keySet().retainAll(decided.keySet());
        if (!open.isEmpty()) {
            tx.sql()
                    .createUpdate("DELETE FROM open_pairs WHERE id IN (<ids>)")
                    .bindList("ids", List.copyOf(open.keySet()))
                    .execute();
        }
        return receipts;
    }

    /** The id as it was sent, without the name that keeps a sender's own ids apart. */
    private static String pairId(Vote vote) {
        String sent = vote.id().substring(vote.id().indexOf('/') + 1);
        return sent.contains("/") ? vote.id() : sent;
    }

    private Query select(String from, List<String> ids) {
        return tx.sql().createQuery(from + " WHERE id IN (<ids>)").bindList(EmptyHandling.NULL_KEYWORD, "ids", ids);
    }
}
