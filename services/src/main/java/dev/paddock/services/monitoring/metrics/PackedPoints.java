package dev.paddock.services.monitoring.metrics;

import static dev.paddock.services.io.Varints.read;
import static dev.paddock.services.io.Varints.write;

import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Points as they are stored: varints in columns, deflated. They are the number of points; each time, as its distance from
 * the one before; the number of metrics; each metric's values plus one, so that 0 is a missing one; and two histograms.
 * A histogram is the number of its sets of bounds, each set as its size and its doubles, each point's choice among
 * those, and then each bucket's counts.
 */
final class PackedPoints {
    private PackedPoints() {}

    /** @param points in the order of time */
    static byte[] pack(List<MetricPoint> points) {
        var out = new ByteArrayOutputStream();
        write(out, points.size());
        long before = 0;
        for (MetricPoint point : points) {
            write(out, point.time() - before);
            before = point.time();
        }
        write(out, Metric.ALL.size());
        Metric.ALL.forEach(metric -> points.forEach(point -> write(out, point.raw(metric) + 1)));
        pack(out, points.stream().map(MetricPoint::latency).toList());
        pack(out, points.stream().map(MetricPoint::firstToken).toList());
        var packed = new ByteArrayOutputStream();
        try (var deflating = new DeflaterOutputStream(packed)) {
            out.writeTo(deflating);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** Metrics that a later release has added are passed over. */
    static List<MetricPoint> unpack(byte[] packed) throws IOException {
        ByteBuffer in;
        try (var inflating = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            in = ByteBuffer.wrap(inflating.readAllBytes());
        }
        long[] times = new long[(int) read(in)];
        long[][] values = new long[times.length][Metric.ALL.size()];
        for (int i = 0; i < times.length; i++) {
            times[i] = (i == 0 ? 0 : times[i - 1]) + read(in);
            Arrays.fill(values[i], MetricPoint.MISSING);
        }
        for (int metric = 0, metrics = (int) read(in); metric < metrics; metric++) {
            for (long[] point : values) {
                long value = read(in) - 1;
                if (metric < point.length) {
                    point[metric] = value;
                }
            }
        }
        List<Buckets> latencies = unpack(in, times.length);
        List<Buckets> firstTokens = unpack(in, times.length);
        return IntStream.range(0, times.length)
                .mapToObj(i -> new MetricPoint(times[i], values[i], latencies.get(i), firstTokens.get(i)))
                .toList();
    }

    private static void pack(ByteArrayOutputStream out, List<Buckets> histograms) {
        List<List<Double>> layouts =
                histograms.stream().map(Buckets::bounds).distinct().toList();
        write(out, layouts.size());
        for (List<Double> bounds : layouts) {
            write(out, bounds.size());
            bounds.forEach(bound -> out.writeBytes(
                    ByteBuffer.allocate(Double.BYTES).putDouble(bound).array()));
        }
        histograms.forEach(histogram -> write(out, layouts.indexOf(histogram.bounds())));
        for (int bucket = 0, last = widest(layouts); bucket <= last; bucket++) {
            for (Buckets histogram : histograms) {
                if (bucket <= histogram.bounds().size()) {
                    write(out, histogram.count(bucket));
                }
            }
        }
    }

    private static List<Buckets> unpack(ByteBuffer in, int points) {
        var layouts = new ArrayList<List<Double>>();
        for (long left = read(in); left > 0; left--) {
            layouts.add(List.copyOf(
                    LongStream.range(0, read(in)).mapToObj(_ -> in.getDouble()).toList()));
        }
        var histograms = new ArrayList<Buckets>();
        long[][] counts = new long[points][];
        for (int i = 0; i < points; i++) {
            List<Double> bounds = layouts.get((int) read(in));
            counts[i] = new long[bounds.size() + 1];
            histograms.add(new Buckets(bounds, counts[i]));
        }
        for (int bucket = 0, last = widest(layouts); bucket <= last; bucket++) {
            for (long[] histogram : counts) {
                if (bucket < histogram.length) {
                    histogram[bucket] = read(in);
                }
            }
        }
        return histograms;
    }

    private static int widest(List<List<Double>> layouts) {
        return layouts.stream().mapToInt(List::size).max().orElse(0);
    }
}
