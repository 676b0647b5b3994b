package dev.paddock.services.load;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.chart.ChartLayout;
import dev.paddock.model.chart.Mark;
import java.util.function.UnaryOperator;

/** A chart as SVG, whose tooltips need no script. */
final class Svg {
    private Svg() {}

    /** @param escape makes text safe in an element or an attribute */
    static String of(Chart chart, int width, int height, UnaryOperator<String> escape) {
        return ChartLayout.of(chart, width, height).stream()
                .map(mark -> switch (mark) {
                    case Mark.Path path ->
                        "<polyline class=\"%s\" points=\"%s\"/>"
                                .formatted(
                                        path.classes(),
                                        path.corners().stream().map(Svg::pixels).collect(joining(" ")));
                    case Mark.Area area ->
                        "<polygon class=\"%s\" points=\"%s\"/>"
                                .formatted(
                                        area.classes(),
                                        area.corners().stream().map(Svg::pixels).collect(joining(" ")));
                    case Mark.Box box ->
                        "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"><title>%s</title></rect>"
                                .formatted(
                                        box.classes(),
                                        pixels(box.x()),
                                        pixels(box.y()),
                                        pixels(box.width()),
                                        pixels(box.height()),
                                        escape.apply(box.tip()));
                    case Mark.Dot dot ->
                        "<circle class=\"%s\" cx=\"%s\" cy=\"%s\" r=\"%s\"><title>%s</title></circle>"
                                .formatted(
                                        dot.classes(),
                                        pixels(dot.x()),
                                        pixels(dot.y()),
                                        pixels(dot.radius()),
                                        escape.apply(dot.tip()));
                    case Mark.Label label ->
                        "<text class=\"%s\" x=\"%s\" y=\"%s\" text-anchor=\"%s\">%s</text>"
                                .formatted(
                                        label.classes(),
                                        pixels(label.x()),
                                        pixels(label.baseline()),
                                        label.anchor() == 0 ? "start" : label.anchor() == 1 ? "end" : "middle",
                                        escape.apply(label.text()));
                })
                .collect(joining(
                        "\n",
                        "<svg role=\"img\" aria-label=\"" + escape.apply(chart.title()) + "\" width=\"" + width
                                + "\" height=\"" + height + "\">\n",
                        "\n</svg>\n"));
    }

    private static String pixels(double value) {
        return Double.toString(Math.round(value * 10) / 10.0);
    }
}
