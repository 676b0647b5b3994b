package dev.paddock.views.chart;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.chart.Chart;
import dev.paddock.services.io.Png;
import dev.paddock.views.context.ViewContext;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A choice among charts, which is kept by title as they are replaced. */
public final class ChartsViewModel {
    /** @param pixels ARGB, row by row */
    public record Picture(int width, IntBuffer pixels) {}

    private final ViewContext context;
    private final ObservableValue<List<Chart>> charts;
    private final ObservableValue<String> subject;
    private final StringProperty chosen = new SimpleStringProperty("");
    private final ObservableValue<@Nullable Chart> shown;

    /** @param subject begins the name of a saved file */
    public ChartsViewModel(ViewContext context, ObservableValue<List<Chart>> charts, ObservableValue<String> subject) {
        this.context = context;
        this.charts = charts.orElse(List.of());
        this.subject = subject;
        shown = chosen.flatMap(title -> charts.map(all -> Stream.concat(
                        all.stream().filter(chart -> chart.title().equals(title)), all.stream())
                .findFirst()
                .orElse(null)));
    }

    ObservableValue<List<String>> titles() {
        return charts.map(all -> all.stream().map(Chart::title).toList());
    }

    public void choose(String title) {
        chosen.set(title);
    }

    public ObservableValue<@Nullable Chart> shown() {
        return shown;
    }

    public void save(Function<Chart, Picture> camera) {
        Chart chart = requireNonNull(shown.getValue());
        Picture picture = camera.apply(chart);
        context.save(
                subject.getValue() + "-"
                        + chart.title().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-") + ".png",
                file -> Png.write(file, picture.width(), picture.pixels().array()));
    }
}
