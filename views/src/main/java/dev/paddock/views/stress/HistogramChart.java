package dev.paddock.views.stress;

import dev.paddock.model.latency.Histogram;
import dev.paddock.model.latency.LatencySummary;
import dev.paddock.model.text.Units;
import dev.paddock.views.widgets.Plot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tooltip;
import javafx.scene.shape.Line;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** A round's latencies as bars, failures stacked on top, with its percentiles marked. */
final class HistogramChart extends Plot {
    private static final List<Integer> MARKED = List.of(50, 90, 99);
    private static final double LEFT = 40;
    private static final double RIGHT = 24;
    private static final double TOP = 46;
    private static final double BOTTOM = 36;
    private static final double TICK_SPACING = 64;
    private static final double LABEL_ROW = 14;

    private final ObservableValue<@Nullable RoundReport> round;

    HistogramChart(ObservableValue<@Nullable RoundReport> round) {
        super("histogram");
        this.round = round;
        round.subscribe(_ -> redraw());
    }

    /** Maps seconds and counts to pixels. */
    private record Scale(double from, double to, double top, double width, double height) {
        double x(double seconds) {
            return LEFT + (seconds - from) / (to - from) * width;
        }

        double y(double count) {
            return TOP + height * (1 - count / top);
        }
    }

    @Override
    protected void draw() {
        RoundReport shown = round.getValue();
        double height = getHeight() - TOP - BOTTOM;
        if (shown == null || height < 10) {
            return;
        }
        setAccessibleText("Latency histogram: " + shown.title());
        if (shown.sent() == 0) {
            text("No reply has been timed in this round.", getWidth() / 2, getHeight() / 2, 0.5, "tick");
        }
        Optional.ofNullable(shown.histogram()).ifPresent(histogram -> {
            double step = Math.max(1, Histogram.roundUp(histogram.tallest() / Math.max(1, height / 36)));
            var scale = new Scale(
                    histogram.bins().getFirst().from(),
                    histogram.bins().getLast().to(),
                    Math.ceil(histogram.tallest() / step) * step,
                    getWidth() - LEFT - RIGHT,
                    height);
            drawAxes(histogram, scale, (int) step);
            histogram.bins().forEach(bin -> {
                drawBar(bin, 0, bin.healthy(), "healthy", scale);
                drawBar(bin, bin.healthy(), bin.failed(), "failed", scale);
            });
            Optional.ofNullable(shown.summary()).ifPresent(summary -> drawMarkers(summary, scale));
        });
    }

    private void drawAxes(Histogram histogram, Scale scale, int countStep) {
        for (int count = 0; count <= scale.top(); count += countStep) {
            add(new Line(LEFT, scale.y(count), LEFT + scale.width(), scale.y(count)), "grid");
            text(String.valueOf(count), LEFT - 8, scale.y(count) + 4, 1, "tick");
        }
        int bins = histogram.bins().size();
        boolean millis = scale.to() < 1;
        double unit = millis ? 1000 : 1;
        int decimals = (int) Math.max(0, -Math.floor(Math.log10(histogram.binWidth() * unit) + 1e-9));
        for (int edge = 0; edge <= bins; edge += (int) Math.ceil(TICK_SPACING * bins / Math.max(1, scale.width()))) {
            double seconds = scale.from() + edge * histogram.binWidth();
            text(
                    BigDecimal.valueOf(seconds * unit)
                            .setScale(decimals, RoundingMode.HALF_UP)
                            .toPlainString(),
                    scale.x(seconds),
                    scale.y(0) + 15,
                    0.5,
                    "tick");
        }
        text(
                millis ? "Requests by latency (ms)" : "Requests by latency (s)",
                LEFT + scale.width() / 2,
                scale.y(0) + 30,
                0.5,
                "tick");
    }

    private void drawBar(Histogram.Bin bin, int below, int count, String kind, Scale scale) {
        if (count > 0) {
            var bar = new Rectangle(
                    scale.x(bin.from()) + 1,
                    scale.y(below + count),
                    Math.max(1, scale.x(bin.to()) - scale.x(bin.from()) - 2),
                    scale.y(below) - scale.y(below + count));
            Tooltip.install(
                    bar,
                    new Tooltip(
                            count + " " + kind + ", " + Units.seconds(bin.from()) + " to " + Units.seconds(bin.to())));
            add(bar, kind);
        }
    }

    /** Each label has a row of its own and stands left of its line, so no later line can cross it. */
    private void drawMarkers(LatencySummary summary, Scale scale) {
        for (int i = 0; i < MARKED.size(); i++) {
            double seconds = summary.percentile(MARKED.get(i));
            double baseline = TOP - 6 - i * LABEL_ROW;
            // A page's figure may lie beyond the requests that it timed.
            double x = scale.x(Math.clamp(seconds, scale.from(), scale.to()));
            if (seconds <= scale.to()) {
                add(new Line(x, baseline - 8, x, scale.y(0)), "marker");
            }
            text(
                    "p" + MARKED.get(i) + " " + Units.seconds(seconds) + (seconds <= scale.to() ? "" : " →"),
                    x - 4,
                    baseline,
                    1,
                    "marker-label");
        }
    }
}
