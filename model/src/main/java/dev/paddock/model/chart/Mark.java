package dev.paddock.model.chart;

import java.util.List;

/** One shape of a laid-out chart, in pixels. A stylesheet colours it by its classes. */
public sealed interface Mark {
    /** Separated by spaces. */
    String classes();

    /** @param corners x and y in turn */
    record Path(String classes, List<Double> corners) implements Mark {}

    /** A closed path. */
    record Area(String classes, List<Double> corners) implements Mark {}

    record Box(String classes, double x, double y, double width, double height, String tip) implements Mark {}

    record Dot(String classes, double x, double y, double radius, String tip) implements Mark {}

    /** @param anchor which part of the text lies at {@code x}: 0 its start, 0.5 its middle, 1 its end */
    record Label(String classes, double x, double baseline, double anchor, String text) implements Mark {}
}
