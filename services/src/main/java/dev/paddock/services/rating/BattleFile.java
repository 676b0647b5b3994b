package dev.paddock.services.rating;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.Tally;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.text.Escapes;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.io.records.RecordFile;
import dev.paddock.services.io.records.Row;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file of battles into a tally. What could be misread is refused, with its line. */
final class BattleFile {
    private static final int MAX_NAME_LENGTH = 200;
    private static final long MAX_COUNT = 1_000_000_000;

    /** A data frame writes 12 as "12.0" and R writes 100000 as "1e+05", while "1.000" may be a thousand. */
    private static final Pattern COUNT = Pattern.compile("\\d{1,10}([.,]0{1,2})?|\\d(\\.\\d{1,18})?[eE]\\+?0?\\d");

    /** For arena-hard's first version, whose records do not name theirs. */
    private static final String BASELINE = "baseline";

    private final Tally tally = new Tally();
    private final Map<String, String> names = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final RowDigest digest;
    private final Secrets secrets;
    private Set<String> keys = Set.of();
    private @Nullable BattleLayout layout;
    private boolean modelJudged;

    private BattleFile(List<BattleImport> earlier, Secrets secrets) {
        this.digest = new RowDigest(earlier);
        this.secrets = secrets;
    }

    /**
     * What a file held. It has been packed, so that many can wait for one transaction.
     *
     * @param continued the digests of the earlier imports that it has grown from
     * @param modelJudged whether it is a judge's own output
     * @param notes what the user should know about it
     */
    record Content(
            PackedTally tally,
            long battles,
            int models,
            long rows,
            String digest,
            Set<String> continued,
            boolean modelJudged,
            List<String> notes) {}

    /** @param earlier the imports that this file may have grown from */
    static Content read(Path file, List<BattleImport> earlier, Secrets secrets, Consumer<Progress> progress) {
        var reading = new BattleFile(earlier, secrets);
        List<String> leftOut =
                new RecordFile(file, BattleLayout::isHeader, BattleLayout.EXPECTED).read(reading::add, progress);
        Tally tally = reading.tally;
        if (tally.battles() == 0) {
            throw new BadInputException(
                    (file + " holds no battle between two different models. " + String.join(" ", leftOut)).strip());
        }
        return new Content(
                new PackedTally(tally),
                tally.battles(),
                tally.names().size(),
                reading.digest.rows(),
                reading.digest.value(),
                reading.digest.continued(),
                reading.modelJudged,
                Stream.of(leftOut.stream(), reading.notes.stream(), reading.namesAlike().stream())
                        .flatMap(Function.identity())
                        .map(secrets::redact)
                        .toList());
    }

    private void add(Row row) {
        if (layout == null || !row.keys().equals(keys)) {
            keys = row.keys();
            layout = BattleLayout.of(keys);
            modelJudged |= layout.form().modelJudged();
        }
        BattleLayout columns = layout;
        String left = columns.form() == BattleLayout.Form.ARENA_HARD
                ? baseline(row)
                : name(row, columns.names().left());
        String right = name(row, columns.names().right());
        if (left.equals(right)) {
            row.leaveOut("row", "in which a model met itself");
        } else {
            switch (columns.form()) {
                case WINNER -> addWinner(row, columns, left, right);
                case COUNTS -> addCounts(row, columns, left, right);
                case MT_BENCH ->
                    addVerdicts(
                            row,
                            left,
                            right,
                            JudgeOutputs.mtBench(row),
                            "A pair whose two games disagree is a tie, as in MT-Bench.");
                case ALPACA_EVAL ->
                    addVerdicts(
                            row,
                            left,
                            right,
                            JudgeOutputs.alpacaEval(row),
                            "A preference is a whole win for the side that it leans to.");
                case ARENA_HARD ->
                    addVerdicts(
                            row,
                            left,
                            right,
                            JudgeOutputs.arenaHard(row),
                            "Each game is a battle, and one scored >> is three, as in arena-hard.");
            }
        }
        // The same cells under a corrected header are other battles.
        digest.add(left + (columns.wins() == null ? "" : row.text(columns.wins().left())) + row.content());
    }

    private void addWinner(Row row, BattleLayout columns, String left, String right) {
        long times = columns.repeats() == null ? 1 : count(row, columns.repeats());
        requireNoOtherCount(row, columns, times, "count");
        tally.add(left, right, winner(row.text(BattleLayout.WINNER), left, right), times);
    }

    private void addCounts(Row row, BattleLayout columns, String left, String right) {
        long leftWins = count(row, requireNonNull(columns.wins()).left());
        long rightWins = count(row, columns.wins().right());
        long ties = columns.ties().stream()
                .filter(key -> !row.text(key).isEmpty())
                .mapToLong(key -> count(row, key))
                .sum();
        requireNoOtherCount(row, columns, leftWins + rightWins + ties, "ties");
        tally.add(left, right, leftWins, rightWins, ties);
    }

    private void addVerdicts(Row row, String left, String right, List<Winner> verdicts, String rule) {
        if (verdicts.isEmpty()) {
            row.leaveOut("row", "in which the judge gave no verdict");
        }
        verdicts.forEach(verdict -> tally.add(left, right, verdict));
        notes.add(rule);
    }

    /** A column that only repeats the row's total changes nothing. */
    private static void requireNoOtherCount(Row row, BattleLayout columns, long total, String knownName) {
        for (String key : columns.unknownCounts()) {
            String text = row.peek(key).replace(',', '.');
            if (text.matches("\\d{1,12}(\\.\\d{1,18})?")
                    && Double.parseDouble(text) != 0
                    && Double.parseDouble(text) != total) {
                throw new BadInputException(key + " looks like a count, but Paddock does not know of what. Rename it "
                        + knownName + " if that is what it holds, or remove it.");
            }
        }
    }

    private String baseline(Row row) {
        if (row.keys().contains(BASELINE)) {
            return name(row, BASELINE);
        }
        notes.add(
                "The file does not name its baseline, which is rated as the model \"baseline\". Import only files that share it.");
        return BASELINE;
    }

    /** Checked once for each spelling. */
    private String name(Row row, String key) {
        String written = row.text(key);
        String known = names.get(written);
        if (known != null) {
            return known;
        }
        String name = clean(written);
        if (name.isEmpty()) {
            throw new BadInputException(key + " is empty. Give the model's name, or remove the row.");
        }
        if (name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            throw new BadInputException(key + " must be a model's name, on one line of up to " + MAX_NAME_LENGTH
                    + " characters, not " + Fields.quote(Escapes.escape(name)) + ".");
        }
        if (name.matches("(#|//) ?\\p{L}.*")) {
            throw new BadInputException(
                    "the row seems to be commented out, which a table cannot be. Remove the line, or its "
                            + name.charAt(0) + ".");
        }
        if (secrets.appearIn(name)) {
            throw new BadInputException(key + " holds a token, which must not be stored. Give the model's name.");
        }
        if (names.size() < Tally.MAX_MODELS) {
            names.put(written, name);
        }
        return name;
    }

    /** Two spellings that look the same are one model. */
    private static String clean(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .replace('\u00A0', ' ')
                .replaceAll("[\\u200B\\uFEFF]", "")
                .strip();
    }

    private static Winner winner(String text, String left, String right) {
        Winner keyword = switch (Fields.normalKey(text)) {
            case "left", "model_a", "model a", "model_1" -> Winner.LEFT;
            case "right", "model_b", "model b", "model_2" -> Winner.RIGHT;
            case "tie", "draw", "tie (inconsistent)", "tie(inconsistent)" -> Winner.TIE;
            case "tie (bothbad)", "tie(bothbad)", "tie (both bad)", "both_bad", "bothbad" -> Winner.BOTH_BAD;
            default -> null;
        };
        if (text.matches("model_[12]") && (text.equals(left) || text.equals(right))) {
            // These are likely names for a model, too.
            keyword = null;
        }
        String name = keyword == null ? clean(text) : text;
        Winner named = name.equals(left) ? Winner.LEFT : name.equals(right) ? Winner.RIGHT : null;
        if (keyword != null && named != null && keyword != named) {
            throw new BadInputException("the winner " + Fields.quote(text)
                    + " is both a result and the name of a model. Rename that model.");
        }
        if (keyword != null) {
            return keyword;
        }
        if (named == null) {
            throw new BadInputException("the winner is " + Fields.quote(text)
                    + ". Write left, right, model_a, model_b, tie, tie (bothbad), or one of the row's two names.");
        }
        return named;
    }

    private static long count(Row row, String key) {
        String text = row.text(key);
        double count = COUNT.matcher(text).matches() ? Double.parseDouble(text.replace(',', '.')) : Double.NaN;
        if (count != Math.rint(count) || count > MAX_COUNT) {
            throw new BadInputException(key + " is " + Fields.quote(text) + ". Write a whole number from 0 to "
                    + MAX_COUNT + ", with no separator in it.");
        }
        return (long) count;
    }

    private Optional<String> namesAlike() {
        return tally.names().stream()
                .collect(
                        Collectors.groupingBy(name -> name.toLowerCase(Locale.ROOT), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .findFirst()
                .map(alike -> "Names that differ only in letter case, such as " + String.join(" and ", alike)
                        + ", are rated as different models.");
    }
}
