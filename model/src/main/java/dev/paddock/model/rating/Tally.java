package dev.paddock.model.rating;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Wins and ties for each pair of models, which is all that a rating depends on. Models and pairs are numbered as they
 * are met and kept in arrays, at under 50 bytes a pair however many battles there are. Not thread-safe.
 */
public final class Tally {
    public static final int MAX_MODELS = 100_000;
    public static final int MAX_PAIRS = 5_000_000;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private int pairs;
    private long battles;

    /** For each pair, its lower model number and then its higher one. */
    private int[] ends = new int[2 * 16];

    /** For each pair, the first model's wins, the second's, and their ties. */
    private long[] counts = new long[3 * 16];

    /** An open-addressed index, at most half full, of each pair's number plus one. */
    private int[] slots = new int[32];

    public void add(String left, String right, Winner winner) {
        add(left, right, winner, 1);
    }

    public void add(String left, String right, Winner winner, long times) {
        long leftWins = winner == Winner.LEFT ? times : 0;
        long rightWins = winner == Winner.RIGHT ? times : 0;
        add(left, right, leftWins, rightWins, times - leftWins - rightWins);
    }

    /** @throws BadInputException past the limit on models or on pairs */
    public void add(String left, String right, long leftWins, long rightWins, long ties) {
        if (leftWins + rightWins + ties == 0) {
            return;
        }
        int a = number(left);
        int b = number(right);
        if (a == b) {
            throw new IllegalArgumentException(left + " cannot battle itself");
        }
        int at = 3 * pair(Math.min(a, b), Math.max(a, b));
        counts[at] += a < b ? leftWins : rightWins;
        counts[at + 1] += a < b ? rightWins : leftWins;
        counts[at + 2] += ties;
        battles += leftWins + rightWins + ties;
    }

    /** By their numbers. */
    public List<String> names() {
        return Collections.unmodifiableList(names);
    }

    public int pairs() {
        return pairs;
    }

    public long battles() {
        return battles;
    }

    public int first(int pair) {
        return ends[2 * pair];
    }

    public int second(int pair) {
        return ends[2 * pair + 1];
    }

    public long firstWins(int pair) {
        return counts[3 * pair];
    }

    public long secondWins(int pair) {
        return counts[3 * pair + 1];
    }

    public long ties(int pair) {
        return counts[3 * pair + 2];
    }

    /** The most frequent opponent first. */
    public List<Matchup> matchupsOf(String name) {
        int model = numbers.getOrDefault(name, -1);
        return IntStream.range(0, pairs)
                .filter(pair -> first(pair) == model || second(pair) == model)
                .mapToObj(pair -> first(pair) == model
                        ? new Matchup(names.get(second(pair)), firstWins(pair), secondWins(pair), ties(pair))
                        : new Matchup(names.get(first(pair)), secondWins(pair), firstWins(pair), ties(pair)))
                .sorted(Comparator.comparingLong(Matchup::battles).reversed().thenComparing(Matchup::opponent))
                .toList();
    }

    private int number(String name) {
        Integer known = numbers.get(name);
        if (known != null) {
            return known;
        }
        requireRoom(names.size(), MAX_MODELS, "model");
        numbers.put(name, names.size());
        names.add(name);
        return names.size() - 1;
    }

    private int pair(int first, int second) {
        int slot = slotOf(first, second);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        requireRoom(pairs, MAX_PAIRS, "distinct pair");
        if (2 * pairs == ends.length) {
            grow();
            slot = slotOf(first, second);
        }
        ends[2 * pairs] = first;
        ends[2 * pairs + 1] = second;
        slots[slot] = pairs + 1;
        return pairs++;
    }

    /** Where the pair is, or the free slot where it belongs. */
    private int slotOf(int first, int second) {
        int mask = slots.length - 1;
        int slot = (int) ((((long) first * MAX_MODELS + second) * GOLDEN_RATIO) >>> 32) & mask;
        while (slots[slot] != 0 && (first(slots[slot] - 1) != first || second(slots[slot] - 1) != second)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        ends = Arrays.copyOf(ends, 2 * ends.length);
        counts = Arrays.copyOf(counts, 2 * counts.length);
        slots = new int[2 * slots.length];
        for (int pair = 0; pair < pairs; pair++) {
            slots[slotOf(first(pair), second(pair))] = pair + 1;
        }
    }

    private static void requireRoom(int used, int limit, String noun) {
        if (used == limit) {
            throw new BadInputException("The battles would pass the limit of " + Units.count(limit, noun)
                    + ". Check that the columns hold models' names, or use another workspace.");
        }
    }
}
