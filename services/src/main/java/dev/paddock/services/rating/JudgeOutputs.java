package dev.paddock.services.rating;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Winner;
import dev.paddock.services.io.records.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The verdicts in one record of a public judge's output, counted as that judge's own tools count them. None if it failed. */
final class JudgeOutputs {
    /** arena-hard's weight for "much better". */
    private static final int STRONG = 3;

    private static final Pattern SCORE = Pattern.compile("(A|B)(>>|>|=|<|<<)(?!\\1)[AB]");

    private JudgeOutputs() {}

    /** Each pair is judged in both orders, and is a tie unless the two agree. */
    static List<Winner> mtBench(Row row) {
        Winner first = mtBenchGame(row, "g1_winner");
        Winner second = mtBenchGame(row, "g2_winner");
        return first == null || second == null ? List.of() : List.of(first == second ? first : Winner.TIE);
    }

    /** From 1 for the first generator to 2 for the second. Older files write a draw as 0, and a failure as -1. */
    static List<Winner> alpacaEval(Row row) {
        String text = row.text("preference");
        if (text.isEmpty() || text.matches("-1([.,]0)?|(?i:nan)")) {
            return List.of();
        }
        double preference = text.matches("\\d([.,]\\d{1,20})?") ? Double.parseDouble(text.replace(',', '.')) : -1;
        if (preference != 0 && (preference < 1 || preference > 2)) {
            throw new BadInputException("the preference is " + Fields.quote(text) + ". AlpacaEval's is from 1 to 2.");
        }
        return List.of(
                preference == 0 || preference == 1.5 ? Winner.TIE : preference < 1.5 ? Winner.LEFT : Winner.RIGHT);
    }

    /** The baseline, on the left, is A in the first game and B in the second. */
    static List<Winner> arenaHard(Row row) {
        JsonNode games = row.structure("games");
        if (!games.isArray() || games.size() > 2) {
            throw new BadInputException(
                    "games must be arena-hard's list of one or two games, each with a score such as A>B.");
        }
        var verdicts = new ArrayList<Winner>();
        for (int game = 0; game < games.size(); game++) {
            Matcher score = SCORE.matcher(games.get(game).path("score").asText(""));
            if (!score.matches()) {
                return List.of();
            }
            String sign = score.group(2);
            boolean aWins = score.group(1).equals("A") == sign.startsWith(">");
            verdicts.addAll(Collections.nCopies(
                    sign.length() == 2 ? STRONG : 1,
                    sign.equals("=") ? Winner.TIE : aWins == (game == 0) ? Winner.LEFT : Winner.RIGHT));
        }
        return verdicts;
    }

    private static @Nullable Winner mtBenchGame(Row row, String key) {
        return switch (Fields.normalKey(row.text(key))) {
            case "model_1" -> Winner.LEFT;
            case "model_2" -> Winner.RIGHT;
            case "tie" -> Winner.TIE;
            case "error", "" -> null;
            default ->
                throw new BadInputException(key + " is " + Fields.quote(row.text(key))
                        + ". MT-Bench writes model_1, model_2, tie or error.");
        };
    }
}
