package dev.paddock.services.rating;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.battle.Tally;
import dev.paddock.model.battle.Winner;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.run.Progress;
import dev.paddock.model.text.Digests;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import dev.paddock.services.records.RecordFile;
import dev.paddock.services.records.Row;
import dev.paddock.services.secrets.Secrets;
import dev.paddock.services.store.PackedTally;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file of battles into a tally. What could be misread is refused, with its line. */
public final class BattleFile {
    private static final int MAX_NAME_LENGTH = 200;
    private static final long MAX_COUNT = 1_000_000_000;

    /** A data frame writes 12 as "12.0" and R writes 100000 as "1e+05", while "1.000" may be a thousand. */
    private static final Pattern COUNT = Pattern.compile("\\d{1,10}([.,]0{1,2})?|\\d(\\.\\d{1,18})?[eE]\\+?0?\\d");

    private static final List<Sides> NAMES =
            List.of(new Sides("left", "right"), new Sides("model_a", "model_b"), new Sides("a", "b"));
    private static final List<Sides> WINS =
            List.of(new Sides("wins_a", "wins_b"), new Sides("winner_model_a", "winner_model_b"));
    private static final List<String> TIES =
            List.of("ties", "tie", "draws", "winner_tie", "both_bad", "bothbad", "tie_(bothbad)");
    private static final List<String> REPEATS = List.of("count", "weight");
    private static final String WINNER = "winner";

    private record Sides(String left, String right) {
        boolean in(Set<String> keys) {
            return keys.contains(left) && keys.contains(right);
        }
    }

    /** @param wins null where there is a winner column */
    private record Layout(Sides names, @Nullable Sides wins, List<String> ties, List<String> repeats) {}

    private final Tally tally = new Tally();
    private final MessageDigest digest = Digests.named("SHA-256");
    private final Map<String, String> names = new HashMap<>();
    private final Map<Long, String> digestsAfter = new HashMap<>();
    private final Set<Long> checkpoints;
    private final Secrets secrets;
    private Set<String> keys = Set.of();
    private @Nullable Layout layout;
    private long rows;
    private long selfBattles;

    private BattleFile(Set<Long> checkpoints, Secrets secrets) {
        this.checkpoints = checkpoints;
        this.secrets = secrets;
    }

    /**
     * What a file held. It has been packed, so that many can wait for one transaction.
     *
     * @param digestsAfter the digest of its first rows, at each of the checkpoints that it reached
     * @param notes what the user should know about it
     */
    public record Content(
            PackedTally tally,
            long battles,
            int models,
            long rows,
            String digest,
            Map<Long, String> digestsAfter,
            List<String> notes) {}

    /** @param checkpoints the lengths, in rows, of earlier files that this one may have grown from */
    public static Content read(Path file, Set<Long> checkpoints, Secrets secrets, Consumer<Progress> progress) {
        var reading = new BattleFile(checkpoints, secrets);
        new RecordFile(
                        file,
                        BattleFile::isHeader,
                        "the columns left, right, winner; or model_a, model_b, winner; or a, b, wins_a, wins_b")
                .read(reading::add, progress);
        Tally tally = reading.tally;
        if (tally.battles() == 0) {
            throw new BadInputException(file + " holds no battle between two different models.");
        }
        return new Content(
                new PackedTally(tally),
                tally.battles(),
                tally.names().size(),
                reading.rows,
                reading.digestSoFar(),
                reading.digestsAfter,
                reading.notes());
    }

    private static boolean isHeader(Set<String> keys) {
        return NAMES.stream().anyMatch(sides -> sides.in(keys))
                && (keys.contains(WINNER) || WINS.stream().anyMatch(sides -> sides.in(keys)));
    }

    private void add(Row row) {
        Layout columns = layoutOf(row.keys());
        String left = name(row, columns.names().left());
        String right = name(row, columns.names().right());
        if (left.equals(right)) {
            selfBattles++;
        } else if (columns.wins() == null) {
            tally.add(
                    left,
                    right,
                    winner(row.text(WINNER), left, right),
                    columns.repeats().isEmpty()
                            ? 1
                            : count(row, columns.repeats().getFirst()));
        } else {
            long ties = columns.ties().stream()
                    .filter(key -> !row.text(key).isEmpty())
                    .mapToLong(key -> count(row, key))
                    .sum();
            tally.add(
                    left,
                    right,
                    count(row, columns.wins().left()),
                    count(row, columns.wins().right()),
                    ties);
        }
        // The same cells under a corrected header are other battles.
        digest.update(
                (left + (columns.wins() == null ? "" : row.text(columns.wins().left())) + row.content())
                        .getBytes(UTF_8));
        digest.update((byte) '\n');
        if (checkpoints.contains(++rows)) {
            digestsAfter.put(rows, digestSoFar());
        }
    }

    private Layout layoutOf(Set<String> present) {
        if (layout != null && present.equals(keys)) {
            return layout;
        }
        List<Sides> named = NAMES.stream().filter(sides -> sides.in(present)).toList();
        List<Sides> wins = WINS.stream().filter(sides -> sides.in(present)).toList();
        List<String> ties = TIES.stream().filter(present::contains).toList();
        List<String> repeats = REPEATS.stream().filter(present::contains).toList();
        requireOne(named.stream().map(Sides::left).toList(), "name a model");
        requireOne(
                Stream.concat(
                                Stream.of(WINNER).filter(present::contains),
                                wins.stream().map(Sides::left))
                        .toList(),
                "say who won");
        requireOne(
                wins.isEmpty()
                        ? repeats
                        : ties.stream().filter(key -> !key.contains("bad")).toList(),
                "hold a count");
        keys = present;
        layout = new Layout(named.getFirst(), wins.isEmpty() ? null : wins.getFirst(), ties, repeats);
        return layout;
    }

    private static void requireOne(List<String> columns, String purpose) {
        if (columns.size() > 1) {
            throw new BadInputException(
                    "both " + String.join(" and ", columns) + " may " + purpose + ". Remove or rename one.");
        }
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
            case "left", "model_a", "model a" -> Winner.LEFT;
            case "right", "model_b", "model b" -> Winner.RIGHT;
            case "tie", "draw" -> Winner.TIE;
            case "tie (bothbad)", "tie(bothbad)", "tie (both bad)", "both_bad", "bothbad" -> Winner.BOTH_BAD;
            default -> null;
        };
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

    private String digestSoFar() {
        try {
            return HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest());
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    private List<String> notes() {
        var notes = new ArrayList<String>();
        if (selfBattles > 0) {
            notes.add("Left out " + Units.count(selfBattles, "row") + " in which a model met itself.");
        }
        tally.names().stream()
                .collect(
                        Collectors.groupingBy(name -> name.toLowerCase(Locale.ROOT), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .findFirst()
                .ifPresent(alike -> notes.add("Names that differ only in letter case, such as "
                        + String.join(" and ", alike) + ", are rated as different models."));
        return notes;
    }
}
