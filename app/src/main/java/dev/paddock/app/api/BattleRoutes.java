package dev.paddock.app.api;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.battle.Bout;
import dev.paddock.model.battle.Pool;
import dev.paddock.model.battle.Vote;
import dev.paddock.model.battle.Winner;
import dev.paddock.model.leaderboard.LeaderboardField;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.team.Token;
import dev.paddock.services.files.Json;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.operations.Operations;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs, votes and the leaderboard. */
record BattleRoutes(Operations operations) {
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
        return operations.leaderboards().of(wanted.pool()).rows(wanted.all()).stream()
                .map(row -> LeaderboardField.valuesOf(row, wanted.pool()))
                .toList();
    }

    private Object pair(Call call) {
        Bout bout;
        try {
            bout = operations.remote().pair(call.conversation());
        } catch (RequestFailedException | SetbackException e) {
            throw new Refusal(HttpStatus.BAD_GATEWAY, "One of the two models did not answer. Ask for another pair.");
        }
        return Json.MAPPER
                .createObjectNode()
                .put("battle_id", bout.id())
                .put("reply_a", bout.leftReply())
                .put("reply_b", bout.rightReply());
    }

    private Object vote(Call call) {
        record Ballot(
                String id,
                String winner,
                @Nullable String left,
                @Nullable String right) {}
        Ballot ballot = call.body(body -> {
            var read = new Ballot(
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
        Call.key("battle_id", ballot.id());
        Winner winner = Stream.of(Winner.values())
                .filter(each -> word(each).equals(ballot.winner()))
                .findFirst()
                .orElseThrow();
        Vote.Receipt receipt = ballot.left() == null || ballot.right() == null
                ? operations.remote().vote(call.token(), ballot.id(), winner)
                : operations
                        .remote()
                        .vote(
                                call.token(),
                                ballot.id(),
                                SubmissionId.parse(ballot.left()),
                                SubmissionId.parse(ballot.right()),
                                winner);
        call.http.status(receipt.counted() ? HttpStatus.CREATED : HttpStatus.OK);
        return Json.MAPPER
                .createObjectNode()
                .put("battle_id", ballot.id())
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
