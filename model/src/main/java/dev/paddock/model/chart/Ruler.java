package dev.paddock.model.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Maps an axis's values to pixels, and names round values along it. */
public record Ruler(String title, double from, double to, double start, double end, List<Tick> ticks) {

    private static final long DAY = 86_400;

    record Tick(double value, String label) {}

    /** @param spacing the least room between two ticks */
    static Ruler of(Chart.Axis axis, DoubleSummaryStatistics values, double start, double end, double spacing) {
        double low = axis.span() != null ? axis.span().from() : axis.fromZero() ? 0 : values.getMin();
        double high = axis.span() != null ? axis.span().to() : values.getMax();
        if (!axis.labels().isEmpty()) {
            int every = (int) Math.ceil(high * spacing / 2 / (end - start));
            return new Ruler(
                    axis.title(),
                    low,
                    high,
                    start,
                    end,
                    IntStream.range(0, axis.labels().size())
                            .filter(i -> i % every == 0)
                            .mapToObj(i -> new Tick(i, axis.labels().get(i)))
                            .toList());
        }
        if (axis.unit() == Chart.Unit.NINES) {
            double top = Math.max(1, high);
            List<Tick> ticks = DoubleStream.of(0, 0.5, 0.9, 0.99, 0.999, 0.9999, 0.99999, 0.999999)
                    .mapToObj(share -> new Tick(nines(share), percentile(share)))
                    .filter(tick -> tick.value <= top + 1e-6
                            && (!tick.label.equals("p50") || tick.value / top * (end - start) > spacing / 2))
                    .toList();
            return new Ruler(axis.title(), 0, top, start, end, ticks);
        }
        if (axis.unit() == Chart.Unit.TIME) {
            return ofTime(axis, low, Math.max(high, low + 1), start, end, spacing);
        }
        double span = high > low ? high - low : Math.max(Math.abs(high), 1e-3);
        double step = Math.max(
                axis.unit() == Chart.Unit.COUNT ? 1 : 0,
                roundUp(span / Math.max(1.5, Math.abs(end - start) / spacing)));
        long first = (long) Math.floor(low / step + 1e-9);
        long last = Math.max(first + 1, (long) Math.ceil(high / step - 1e-9));
        boolean millis = axis.unit() == Chart.Unit.LATENCY && high < 1;
        return new Ruler(
                axis.title() + (axis.unit() == Chart.Unit.LATENCY ? (millis ? " (ms)" : " (s)") : ""),
                first * step,
                last * step,
                start,
                end,
                LongStream.rangeClosed(first, last)
                        .mapToObj(i -> new Tick(i * step, label(i * step * (millis ? 1000 : 1))))
                        .toList());
    }

    /** It ends where the values do, since a round time past them would lie in the future. */
    private static Ruler ofTime(Chart.Axis axis, double low, double high, double start, double end, double spacing) {
        double least = (high - low) / Math.max(1.5, (end - start) / spacing);
        long step = LongStream.of(1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
                .filter(seconds -> seconds >= least)
                .findFirst()
                .orElseGet(() -> DAY * (long) Math.ceil(least / DAY));
        var format = DateTimeFormatter.ofPattern(timePattern(step, axis.span() != null), Locale.ROOT);
        return new Ruler(
                axis.title(),
                low,
                high,
                start,
                end,
                LongStream.rangeClosed((long) Math.ceil(low / step), (long) (high / step))
                        .mapToObj(i -> new Tick(
                                (double) (i * step),
                                format.format(LocalDateTime.ofEpochSecond(i * step, 0, ZoneOffset.UTC))))
                        .toList());
    }

    /** A chart of a chosen range has that range written beside it, and needs less of the date. */
    private static String timePattern(long step, boolean brief) {
        if (step < 60) {
            return "HH:mm:ss";
        }
        if (step < DAY) {
            return brief ? "HH:mm" : "MM-dd HH:mm";
        }
        return brief ? "MM-dd" : "yyyy-MM-dd";
    }

    /** The next 1, 2 or 5 times a power of ten. */
    public static double roundUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(1, 2, 5)
                .map(step -> step * power)
                .filter(step -> step >= value)
                .findFirst()
                .orElse(10 * power);
    }

    public static double nines(double share) {
        return -Math.log10(1 - share);
    }

    public static String percentile(double share) {
        return "p" + label(100 * share);
    }

    public double at(double value) {
        return start + (value - from) / (to - from) * (end - start);
    }

    /** The reverse, kept within its ends. */
    public double valueAt(double pixel) {
        return Math.clamp(from + (pixel - start) / (end - start) * (to - from), from, to);
    }

    private static String label(double value) {
        return new BigDecimal(value)
                .round(new MathContext(7))
                .stripTrailingZeros()
                .toPlainString();
    }
}
