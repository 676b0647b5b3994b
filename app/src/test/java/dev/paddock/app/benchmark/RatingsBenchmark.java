package dev.paddock.app.benchmark;

import dev.paddock.model.rating.BradleyTerry;
import dev.paddock.model.rating.EloScale;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.Tally;
import dev.paddock.model.rating.Winner;
import dev.paddock.services.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Paddock's side of .ci/benchmarks/ratings.py: prints the seconds that each run took, as a JSON list. */
public final class RatingsBenchmark {
    private RatingsBenchmark() {}

    /** The arguments are "intervals" or "points", a CSV file of model_a,model_b,winner, and the number of runs. */
    public static void main(String[] args) throws IOException {
        var left = new ArrayList<String>();
        var right = new ArrayList<String>();
        var winners = new ArrayList<String>();
        try (var lines = Files.lines(Path.of(args[1]))) {
            // One object for each distinct text, as in a data frame that pandas has read.
            lines.skip(1).map(line -> line.split(",", -1)).forEach(cells -> {
                left.add(cells[0].intern());
                right.add(cells[1].intern());
                winners.add(cells[2].intern());
            });
        }
        var seconds = new ArrayList<Double>();
        double spread = 0;
        for (int run = Integer.parseInt(args[2]); run > 0; run--) {
            long start = System.nanoTime();
            Tally tally = tally(left, right, winners);
            spread = args[0].equals("intervals") ? spreadWithIntervals(tally) : spreadOfPoints(tally);
            seconds.add((System.nanoTime() - start) / 1e9);
        }
        System.out.println(Json.write(Map.of("seconds", seconds, "spread", spread)));
    }

    private static Tally tally(List<String> left, List<String> right, List<String> winners) {
        var tally = new Tally();
        for (int i = 0; i < left.size(); i++) {
            tally.add(
                    left.get(i),
                    right.get(i),
                    switch (winners.get(i)) {
                        case "model_a" -> Winner.LEFT;
                        case "model_b" -> Winner.RIGHT;
                        default -> Winner.TIE;
                    });
        }
        return tally;
    }

    private static double spreadWithIntervals(Tally tally) {
        List<Rating> ratings = EloScale.rate(tally, null, List.of(), Set.of());
        return ratings.getFirst().elo() - ratings.getLast().elo();
    }

    private static double spreadOfPoints(Tally tally) {
        var strengths = IntStream.range(0, tally.names().size())
                .mapToDouble(new BradleyTerry(tally)::strength)
                .summaryStatistics();
        return Rating.POINTS * (strengths.getMax() - strengths.getMin());
    }
}
