package dev.paddock.services.rating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.Matchup;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeaderboardsTest extends ServicesTest {
    private Leaderboard board(Pool pool) {
        return fixture.services.leaderboards().of(pool);
    }

    @Test
    void overlappingIntervalsShareARankAndTheIneligiblePushNobodyDown() {
        SubmissionId wordy = fixture.submit(Map.of("generation_params", Map.of("max_output_tokens", 80)));
        fixture.importCounts("a,b,510,490", "b,c,800,200", wordy + ",a,900,100");

        assertThat(board(Pool.PEOPLE).rows(false))
                .extracting(row -> row.rating().name(), Standing::rank)
                .containsExactly(tuple("a", 1), tuple("b", 1), tuple("c", 3));
        assertThat(board(Pool.PEOPLE).rows(true).getFirst().remarks()).isEqualTo("ineligible: max_output_tokens!=64");
        assertThat(fixture.state(wordy).rating().battles()).isEqualTo(1000);
    }

    @Test
    void modelJudgedBattlesAreKeptApartUntilAskedFor() throws IOException {
        fixture.importCounts("a,b,9,1");
        fixture.services
                .imports()
                .add(
                        List.of(Files.writeString(folder.resolve("judged.csv"), "a,b,wins_a,wins_b\na,b,1,19")),
                        true,
                        _ -> {});

        assertThat(Stream.of(Pool.PEOPLE, Pool.JUDGE, Pool.MIXED)
                        .map(pool -> board(pool).standings().getFirst().rating()))
                .extracting(Rating::name, Rating::battles)
                .containsExactly(tuple("a", 10L), tuple("b", 20L), tuple("b", 30L));
        assertThat(board(Pool.PEOPLE).describe())
                .isEqualTo("Battles counted: 10 imported. Not counted: 20 model-judged.");
        assertThat(board(Pool.ARENA).standings()).isEmpty();
    }

    @Test
    void undoingAnImportRestoresTheRatingsAndTheirHistory() {
        fixture.importCounts("a,b,60,40", "b,c,70,30");
        double before = board(Pool.PEOPLE).standings().getFirst().rating().elo();
        fixture.advance(Duration.ofDays(1));
        BattleImport second = fixture.importCounts("a,c,10,90", "d,a,5,5");
        assertThat(fixture.services.leaderboards().past(Pool.PEOPLE, "a").history())
                .extracting(RatingPoint::battles)
                .containsExactly(100L, 210L);
        assertThat(fixture.services.leaderboards().past(Pool.PEOPLE, "c").matchups())
                .containsExactly(new Matchup("a", 90, 10, 0), new Matchup("b", 30, 70, 0));

        fixture.services.imports().undo(second, "");

        assertThat(board(Pool.PEOPLE).standings().getFirst().rating().elo()).isCloseTo(before, within(1e-4));
        assertThat(fixture.services.leaderboards().past(Pool.PEOPLE, "a").history())
                .extracting(RatingPoint::battles)
                .containsExactly(100L);
        assertThat(fixture.services.leaderboards().past(Pool.PEOPLE, "d"))
                .isEqualTo(new Leaderboards.Past(List.of(), List.of()));
    }

    @Test
    void aNameStaysTextInTheCsvAndANegativeRatingStaysANumber() throws IOException {
        fixture.importCounts("=cmd(),b,3,1");
        fixture.services.leaderboards().pin(new Pin("=cmd()", -5));
        var out = new StringWriter();

        Leaderboards.csv(board(Pool.PEOPLE).rows(true), Pool.PEOPLE, true).writeTo(out);

        assertThat(out.toString())
                .startsWith(
                        "submission_id,rank,celo_rating,ci_low,ci_high,num_battles,num_wins,provisional\r\n'=cmd(),1,-5.0,-5.0,-5.0,4,3,true\r\n");
        assertThatThrownBy(() -> fixture.services.leaderboards().pin(new Pin("cmd", 0)))
                .hasMessageContaining("Did you mean");
    }

    @Test
    void anArenaVoteCountsOnceAndSidesAreRandom() {
        fixture.startEngine();
        SubmissionId first = fixture.deploy();
        Arena arena = fixture.services.arena();
        assertThatThrownBy(() -> arena.pair(arena.conversation(null))).hasMessageContaining("two deployed models");
        SubmissionId second = fixture.deploy();
        List<ReplyPair> pairs = Stream.generate(() -> arena.pair(arena.conversation("My key is s3cr3t-token")))
                .limit(30)
                .toList();
        assertThat(pairs).extracting(ReplyPair::left).contains(first, second);

        arena.vote(pairs.getFirst(), Winner.RIGHT);
        Arena.Reveal again = arena.vote(pairs.getFirst(), Winner.LEFT);

        assertThat(again.right()).extracting(Rating::battles, Rating::wins).containsExactly(1L, 1L);
        assertThat(fixture.store.<List<Battle>>read(tx -> new BattleTable(tx).latest(9)))
                .singleElement()
                .satisfies(battle -> {
                    assertThat(battle.decidedBy()).isEqualTo(TestWorkspace.USER);
                    assertThat(battle.pair().conversation().transcript()).contains("My key is [secret]");
                });
    }
}
