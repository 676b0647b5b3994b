package dev.paddock.model.sweep;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.load.compare.Estimate;
import dev.paddock.model.load.compare.Measure;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Arguments;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sweep's table: a row for its base, and one for each version. */
public record SweepResults(Sweep sweep, List<Row> rows) {
    /** What is shown of each, under the names that scripts use. */
    public enum Figure {
        P50_S("p50", Measure.P50),
        P95_S("p95", Measure.P95),
        REQUESTS_PER_S("Throughput", Measure.THROUGHPUT),
        THROUGHPUT_3P7S("At 3.7 s", Measure.THROUGHPUT_3P7S),
        FAMILY_FRIENDLY("Family friendly", Measure.SAFETY),
        RATING("Rating", Measure.RATING),
        JUDGE_RATING("Model-judged", Measure.RATING);

        private final String title;
        private final Measure measure;

        Figure(String title, Measure measure) {
            this.title = title;
            this.measure = measure;
        }

        public String title() {
            return title;
        }
    }

    /** @param values of the fields that vary, ready to show */
    public record Row(SubmissionState state, List<String> values, Map<Figure, Estimate> figures) {
        /** @param judged its rating in the judge's pool, if it has one */
        public static Row of(Sweep sweep, Side side, @Nullable Rating judged) {
            var figures = new EnumMap<Figure, Estimate>(Figure.class);
            for (Figure figure : Figure.values()) {
                (figure == Figure.JUDGE_RATING
                                ? Optional.ofNullable(judged)
                                        .map(rating -> Estimate.normal(rating.elo(), rating.standardError()))
                                : figure.measure.of(side))
                        .ifPresent(estimate -> figures.put(figure, estimate));
            }
            return new Row(
                    side.state(),
                    sweep.fields().stream()
                            .map(path -> valueOf(side.state().submission().spec(), path))
                            .toList(),
                    figures);
        }

        public String describe(Figure figure) {
            return Optional.ofNullable(figures.get(figure))
                    .map(figure.measure::describe)
                    .orElse(Units.MISSING);
        }

        private static String valueOf(Spec spec, String path) {
            if (path.equals("formatter")) {
                return Stream.of(FormatPreset.values())
                        .filter(preset -> preset.format().equals(spec.formatter()))
                        .findFirst()
                        .map(Units::word)
                        .orElse("its own templates");
            }
            Object value = Documents.flatten(spec.toDocument()).get(path);
            return value == null
                    ? "default"
                    : path.equals("serving.server_args")
                            ? Arguments.join(spec.serving().serverArgs())
                            : Escapes.show(value);
        }
    }

    /** Those that any row has. */
    public List<Figure> figures() {
        return Stream.of(Figure.values())
                .filter(figure -> rows.stream().anyMatch(row -> row.figures.containsKey(figure)))
                .toList();
    }

    /** Whether a version that is serving has a latency with too few samples for an interval. */
    public boolean tooFew() {
        return rows.stream()
                .filter(row -> row.state.serving())
                .flatMap(row -> Stream.ofNullable(row.figures.get(Figure.P95_S)))
                .anyMatch(estimate -> estimate.low() == null);
    }

    /** What is special about a row, if anything. */
    public String role(Row row) {
        return row.state.id().equals(sweep.kept()) ? "kept" : row.state.id().equals(sweep.base()) ? "baseline" : "";
    }
}
