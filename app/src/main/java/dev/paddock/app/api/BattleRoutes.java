package dev.paddock.app.api;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.access.Token;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Vote;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.rating.leaderboard.LeaderboardField;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.Services;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.io.Json;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs, votes and the leaderboard. */
record BattleRoutes(Services services) {
    private static final List<String> WINNERS =
            Stream.of(Winner.values()).map(BattleRoutes::word).toList();

    List<Route> all() {
        return List.of(
                Route.get("/leaderboard", this::leaderboard, Token.Access.DEVELOPER),
                Route.post("/battles/pair", this::pair, Token.Access.VOTER),
                Route.post("/battles", this::vote, Token.Access.VOTER));
    }

    private Object leaderboard(Call call) {
        record Wanted(Pool pool, boolean all) {}
        Wanted wanted = call.query(query -> new Wanted(
                requireNonNullElse(query.constant("pool", Pool.class), Pool.PEOPLE), query.flag("all", false)));
        return services.leaderboards().of(wanted.pool()).rows(wanted.all()).stream()
                .map(row -> LeaderboardField.valuesOf(row, wanted.pool()))
                .toList();
    }

    private Object pair(Call call) {
        ReplyPair pair;
        try {
            pair = services.apiVotes().pair(call.conversation());
        } catch (RequestFailedException | StageException e) {
            throw new Refusal(HttpStatus.BAD_GATEWAY, "One of the two models did not answer. Ask for another pair.");
        }
        return Json.MAPPER
                .createObjectNode()
                .put("battle_id", pair.id())
                .put("reply_a", pair.leftReply())
                .put("reply_b", pair.rightReply());
    }

    private Object vote(Call call) {
        record VoteBody(
                String id,
                String winner,
                @Nullable String left,
                @Nullable String right) {}
        VoteBody vote = call.body(body -> {
            var read = new VoteBody(
                    body.text("battle_id", ""),
                    requireNonNullElse(body.choice("winner", WINNERS), ""),
                    body.name("model_a"),
                    body.name("model_b"));
            if (body.raw("winner") == null) {
                body.reject("winner", "is required: " + String.join(", ", WINNERS));
            }
            if ((read.left() == null) != (read.right() == null)) {
                body.reject("model_b", "goes with model_a; give both, or neither for a pair from /battles/pair");
            }
            return read;
        });
        Call.key("battle_id", vote.id());
        Winner winner = Stream.of(Winner.values())
                .filter(each -> word(each).equals(vote.winner()))
                .findFirst()
                .orElseThrow();
        Vote.Receipt receipt = vote.left() == null || vote.right() == null
                ? services.apiVotes().vote(call.token(), vote.id(), winner)
                : services.apiVotes()
                        .vote(
                                call.token(),
                                vote.id(),
                                SubmissionId.parse(vote.left()),
                                SubmissionId.parse(vote.right()),
                                winner);
        call.http.status(receipt.counted() ? HttpStatus.CREATED : HttpStatus.OK);
        return Json.MAPPER
                .createObjectNode()
                .put("battle_id", vote.id())
                .put("model_a", receipt.left().toString())
                .put("model_b", receipt.right().toString())
                .put("winner", word(receipt.winner()))
                .put("counted", receipt.counted());
    }

    private static String word(Winner winner) {
        return switch (winner) {
            case LEFT -> "model_a";
            case RIGHT -> "model_b";
            case TIE -> "tie";
            case BOTH_BAD -> "both_bad";
        };
    }
}
