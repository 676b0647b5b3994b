package dev.paddock.services.rating;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.ServicesTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BattleFileTest extends ServicesTest {
    private static final String CLEAN =
            "left,right,winner\nZoë,\"b, c\",left\n\"b, c\",d,tie\nd,Zoë,right\nd,Zoë,left\n";

    private BattleImports.Imported add(String name, byte[] content) throws IOException {
        return fixture.services
                .imports()
                .add(List.of(Files.write(folder.resolve(name), content)), false, _ -> {})
                .getFirst();
    }

    private BattleImports.Imported add(String text) throws IOException {
        return add("battles.csv", text.getBytes(UTF_8));
    }

    private Map<String, Rating> ratings() {
        return fixture.services.leaderboards().of(Pool.PEOPLE).standings().stream()
                .map(Standing::rating)
                .collect(Collectors.toMap(Rating::name, rating -> rating));
    }

    private List<String[]> shared(String name) throws IOException {
        Path data = Path.of(System.getProperty("shared.data"), "battles");
        assumeTrue(Files.isDirectory(data), "needs the sample battles in " + data);
        fixture.services.imports().add(List.of(data.resolve(name + ".csv")), false, _ -> {});
        return Files.readAllLines(data.resolve(name + "-expected.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"food", "llmfao"})
    void differencesMatchEvalica(String name) throws IOException {
        List<String[]> expected = shared(name);
        var ratings = ratings();

        var offsets = expected.stream()
                .mapToDouble(row -> ratings.get(row[1]).elo() - 400 * Math.log10(Double.parseDouble(row[2])))
                .summaryStatistics();

        assertThat(ratings).hasSameSizeAs(expected);
        assertThat(offsets.getMax() - offsets.getMin()).isLessThan(0.01);
    }

    static Stream<String> sameBattles() {
        String objects = """
                {"model_a": "Zoë", "model_b": "b, c", "winner": "model_a", "conversation_a": [{"role": "user"}]}
                {"model_a": "b, c", "model_b": "d", "winner": "tie (bothbad)"}
                {"Model_A": "d", "Model_B": "Zoë", "Winner": "model_b"}
                {"left": "d", "right": "Zoë", "winner": "left"}""";
        return Stream.of(
                "Votes, \"week 3\n\nsep=;\n Left ;RIGHT;Winner;\r\nZoe\u0308 ; \"b, c\";LEFT;\r\n;;;\r\nb, c;d;Draw\r\nd;Zoë;Zoë\r\nLeft;Right;Winner;\r\nd;Zoë;d",
                "model a\tmodel b\twinner\tcount\nZoë\tb, c\tmodel_a\t1\nd\tb, c\ttie\t1\nd\tZoë\tleft\t1\nZoë\td\tleft\t1\nd\td\tleft\t9",
                "a,b,wins_a,wins_b,ties\nZoë,\"b, c\",1.0,0,\n\"b, c\",d,0,0,1\nd,Zoë,1,1e+00,0\nx,y,0,0,0",
                objects,
                "[" + objects.replace("}\n", "},\n") + "]",
                "{\"name\": \"week 3\", \"battles\": [" + objects.replace("}\n", "},\n")
                        + "], \"about\": {\"a\": [1]}}");
    }

    @ParameterizedTest
    @MethodSource("sameBattles")
    void everyLayoutReadsTheSame(String text) throws IOException {
        BattleImport clean = add(CLEAN).file();
        var expected = ratings();
        fixture.services.imports().undo(clean, "");
        assertThat(ratings()).isEmpty();

        add(text);

        assertThat(ratings()).isEqualTo(expected);
        assertThat(expected.get("Zoë"))
                .extracting(Rating::battles, Rating::wins)
                .containsExactly(3L, 2L);
    }

    @Test
    void theSameRowsAddNothingHoweverTheyAreSaved() throws IOException {
        add(CLEAN);

        assertThat(add("copy.tsv", ("\uFEFF" + CLEAN.replace("\n", "\r\n\r\n")).getBytes(StandardCharsets.UTF_16LE))
                        .message())
                .isEqualTo("copy.tsv adds nothing: it is import 1, 4 battles among 3 models.");
        assertThat(ratings().get("d").battles()).isEqualTo(3);
    }

    @Test
    void aFileThatHasGrownTakesThePlaceOfItsEarlierSelf() throws IOException {
        add(CLEAN);

        assertThat(add(CLEAN + "d,Zoë,tie\n").message()).contains("continues import 1");

        assertThat(fixture.services.imports().list())
                .extracting(BattleImport::battles)
                .containsExactly(5L);
        assertThat(add("left,right,winner\nd,e,left").message()).contains("same name and other rows");
    }

    @Test
    void aJudgesBattlesNeverBecomeVotesAndACorrectedHeaderIsAnotherFile() throws IOException {
        fixture.services.imports().add(List.of(Files.writeString(folder.resolve("battles.csv"), CLEAN)), true, _ -> {});
        assertThatThrownBy(() -> add(CLEAN + "d,Zoë,tie\n")).hasMessageContaining("import 1, which is model-judged");

        assertThat(add("a,b,wins_a,wins_b,ties,both_bad\nx,y,9,1,2,50").file().battles())
                .isEqualTo(62);
        assertThat(add("a,b,wins_b,wins_a,ties,both_bad\nx,y,9,1,2,50").added()).isTrue();
    }

    @Test
    void aHeaderAloneIsNotBlamedOnItsColumns() {
        assertThatThrownBy(() -> add("left,right,winner\n")).hasMessageEndingWith("two different models.");
    }

    static Stream<Arguments> mistakes() {
        return Map.ofEntries(
                        Map.entry("", "is empty"),
                        Map.entry("x,y,z\n1,2,3", "has no header that Paddock knows"),
                        Map.entry("left,right,winner\n", "holds no battle"),
                        Map.entry("Title\n" + CLEAN + "d,e,1", "line 7: the winner is \"1\""),
                        Map.entry(CLEAN + "d,,left", "line 6: right is empty"),
                        Map.entry(CLEAN + "d,e,", "the winner is \"\""),
                        Map.entry(
                                "a,b,wins_a,wins_b,ties\nx,y,900,800,7\nx,z,700,6",
                                "line 3: the row has 4 cells, and the header has 5"),
                        Map.entry("d,e,left\n" + CLEAN, "line 1: there is a row above the header"),
                        Map.entry("a,b,wins_a,wins_b,undecided\nx,y,3,2,40", "undecided looks like a count"),
                        Map.entry("left,right,winner,n_votes\nx,y,left,40", "n_votes looks like a count"),
                        Map.entry("```csv\n" + CLEAN + "```", "line 1: it has a Markdown code fence"),
                        Map.entry(CLEAN + "# the end", "line 6: a table cannot hold a comment"),
                        Map.entry(CLEAN + "#d,e,left", "commented out"),
                        Map.entry(
                                "Here it is:\n{\"left\": \"a\", \"right\": \"b\", \"winner\": \"left\"}",
                                "line 1: there is text before the JSON"),
                        Map.entry(
                                "{\"generator_1\": \"a\", \"generator_2\": \"b\", \"preference\": 0.3}", "from 1 to 2"),
                        Map.entry("winner,left,right\nleft,b, c,d", "more cells than the header"),
                        Map.entry(CLEAN + "\"d,e,left\nd,e,left", "line 6: a quote is left open"),
                        Map.entry(CLEAN + "\"" + "x".repeat(5_000_000), "longer than the limit"),
                        Map.entry(CLEAN + "right,e,right", "both a result and the name"),
                        Map.entry("left,right,winner,winner\na,b,left,right", "two columns are named winner"),
                        Map.entry("a,b,winner,wins_a,wins_b\nx,y,left,0,1", "both winner and wins_a"),
                        Map.entry("a;b;wins_a;wins_b\nx;y;1.000;2", "wins_a is \"1.000\""),
                        Map.entry("a,b,wins_a,wins_b\nx,y,1,-2", "wins_b is \"-2\""),
                        Map.entry("left,right,winner,weight\nx,y,left,0.5", "weight is \"0.5\""),
                        Map.entry("[{\"left\": \"a\", \"right\": \"b\", \"winner\": \"left\"},\n", "not valid JSON"),
                        Map.entry(
                                "{\"left\": \"a\", \"right\": \"b\", \"winner\": \"left\"}\n{\"left\": \"a\"}",
                                "line 2: the record needs"),
                        Map.entry("{\"left\": {\"0\": \"a\"}, \"right\": {}, \"winner\": {}}", "must be one value"),
                        Map.entry("{\"left\": \"a\", \"right\": NaN, \"winner\": \"left\"}", "right is empty"),
                        Map.entry("[[\"a\", \"b\", \"left\"]]", "must be a JSON object"),
                        Map.entry("{\"x\": " + "[".repeat(1000), "nested deeper"),
                        Map.entry("PK\3\4\0\0", "neither UTF-8 nor UTF-16"))
                .entrySet()
                .stream()
                .map(entry -> Arguments.of(entry.getValue(), entry.getKey()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeIsNamedAndNoFileOfTheBatchIsImported(String cause, String text) throws IOException {
        List<Path> files = List.of(
                Files.writeString(folder.resolve("good.csv"), CLEAN),
                Files.writeString(folder.resolve("bad.csv"), text));

        assertThatThrownBy(() -> fixture.services.imports().add(files, false, _ -> {}))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("bad.csv", cause);
        assertThat(fixture.services.imports().list()).isEmpty();
    }

    @Test
    void aDamagedFileIsReadOrRefusedAndNeverCrashes() throws IOException {
        var random = new Random(11);
        List<String> samples = Stream.concat(Stream.of(CLEAN), sameBattles()).toList();
        int refused = 0;
        for (int trial = 0; trial < 700; trial++) {
            var text = new StringBuilder(samples.get(trial % samples.size()));
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), String.valueOf("\",;\n\t{}[]:\\0 ".charAt(random.nextInt(13))));
            try {
                assertThat(BattleFile.read(
                                        Files.writeString(folder.resolve("damaged"), text),
                                        List.of(),
                                        new Secrets(Map.of()),
                                        _ -> {})
                                .battles())
                        .isPositive();
            } catch (BadInputException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(300, 690);
    }

    @Test
    void aLongFileReportsProgressAndCanBeCancelled() throws IOException {
        Path file = Files.writeString(folder.resolve("long.csv"), "left,right,winner\n" + "a,b,left\n".repeat(50_000));
        var seen = new ArrayList<Double>();

        assertThatThrownBy(() -> fixture.services.imports().add(List.of(file), false, progress -> {
                    seen.add(progress.fraction());
                    Thread.currentThread().interrupt();
                }))
                .isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(seen).singleElement().matches(fraction -> fraction > 0.3 && fraction < 0.7);
        assertThat(fixture.services.imports().list()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"model_1": "oak", "model_2": "elm", "g1_winner": "%s", "g2_winner": "%s"} | model_1 model_1, model_1 model_2, tie tie, model_2 model_2, model_1 model_1, error tie | 5 | 3
        {"generator_1": "oak", "generator_2": "elm", "preference": %s}             | 1.0, 1.02, 2, 1.5, 0, null                                                          | 5 | 3
        {"model": "oak", "baseline": "elm", "games": [{"score": "%s"}, {"score": "%s"}]} | B>>A A>B, A>B A=B, none A>B                                                   | 6 | 4.5
        """)
    void aJudgesOutputCountsAsItsOwnToolsCountItAndNeverAsVotes(
            String record, String verdicts, long battles, double wins) throws IOException {
        String text = Stream.of(verdicts.split(", ", -1))
                .map(each -> record.formatted((Object[]) each.split(" ", -1)))
                .collect(joining("\n"));

        assertThat(add(text).message()).contains("Left out 1 row in which the judge gave no verdict", "pool judge");
        assertThat(ratings()).isEmpty();
        assertThat(fixture.services
                        .leaderboards()
                        .of(Pool.JUDGE)
                        .standings()
                        .getFirst()
                        .rating())
                .satisfies(oak -> {
                    assertThat(oak.name()).isEqualTo("oak");
                    assertThat(oak.battles()).isEqualTo(battles);
                    assertThat(oak.winRatio() * battles).isCloseTo(wins, within(1e-9));
                });
    }

    @Test
    void whateverIsLeftOutIsNamed() throws IOException {
        assertThat(add("Week 3\na,b,wins_a,wins_b,n_draws,total,num_tokens\nx,y,10,5,85,100,7\nx,x,1,1,1,3,7\n")
                        .message())
                .isEqualTo(
                        "Imported 100 battles among 2 models from battles.csv, as import 1. Left out 1 line above the header (line 1). "
                                + "Left out 1 row in which a model met itself (line 4). Ignored the columns total, num_tokens.");
        assertThat(add("left,right,winner\np,q,tie (inconsistent)").file().battles())
                .isOne();
    }

    @Test
    void aLogThatWasCaughtAtAnyPointIsNeverCountedTwice() throws IOException {
        String log = "left,right,winner,count,at\nx,y,left,12,10:15\ny,z,tie (bothbad),340,10:16\nz,x,right,5,10:17\n";
        int caught = 0;
        for (int cut = log.indexOf("x,y"); cut < log.length(); cut++) {
            try {
                add(log.substring(0, cut));
                caught++;
            } catch (BadInputException e) {
                continue;
            }
            BattleImport whole = add(log).file();
            assertThat(fixture.services.imports().list())
                    .as(log.substring(0, cut))
                    .map(BattleImport::battles)
                    .containsExactly(357L);
            fixture.services.imports().undo(whole, "");
        }
        assertThat(caught).isGreaterThan(15);
    }
}
