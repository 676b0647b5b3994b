package dev.paddock.views.monitoring;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.text.Units;
import dev.paddock.services.monitoring.Costs;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The cost report, and the prices behind it. */
final class CostViewModel {
    private record Read(Costs.Report report, GpuPrices prices) {}

    /** A month of the whole fleet is too much to read at every scrape. */
    private static final Duration INTERVAL = Duration.ofMinutes(2);

    final ObjectProperty<Period> period = new SimpleObjectProperty<>(Period.MONTH);
    final ObjectProperty<CostRow.By> by = new SimpleObjectProperty<>(CostRow.By.SUBMISSION);
    private final Live<Read> live;
    private final ViewContext context;
    private final Costs costs;
    private final Dialogs dialogs;
    private final ObjectProperty<Read> read =
            new SimpleObjectProperty<>(new Read(new Costs.Report(List.of(), Set.of()), new GpuPrices(Map.of())));

    CostViewModel(ViewContext context, Costs costs, Dialogs dialogs, ObservableValue<Boolean> showing) {
        this.context = context;
        this.costs = costs;
        this.dialogs = dialogs;
        live = new Live<>(context.tasks(), read::set);
        period.subscribe((_, _) -> ask());
        context.scope().subscribe((_, _) -> ask());
        by.subscribe(_ -> ask());
        live.followWhile(showing, context.changes(), Costs.TOPIC);
        context.everyWhile(showing, INTERVAL, live::refresh);
    }

    Live<?> live() {
        return live;
    }

    ObservableValue<List<CostRow>> rows() {
        return read.map(now -> now.report().rows());
    }

    ObservableValue<String> total() {
        return rows().map(rows -> rows.stream()
                .reduce(CostRow::plus)
                .map(sum -> Units.hours(sum.gpuHours()) + " GPU-hours, of which " + Units.hours(sum.idleHours())
                        + " were seen idle"
                        + (sum.cost() == null ? "." : ", cost " + GpuPrices.format(sum.cost()) + "."))
                .orElse(""));
    }

    ObservableValue<String> prices() {
        return read.map(now -> now.prices().byType().isEmpty()
                ? ""
                : "A GPU-hour costs: "
                        + now.prices().byType().entrySet().stream()
                                .map(price -> price.getKey() + " " + GpuPrices.format(price.getValue()))
                                .collect(joining(" · ")));
    }

    ObservableValue<String> warning() {
        return read.map(now -> now.report().unpriced().isEmpty()
                ? ""
                : "There is no price for " + String.join(", ", now.report().unpriced()) + ".");
    }

    void setPrice() {
        dialogs.open(
                new FormDialogViewModel.Words("Set a price", "It applies to the past as well.", "Set"),
                GpuPrices.FIELDS,
                Map.of(
                        "gpu_type",
                        read.get().report().unpriced().stream().findFirst().orElse("")),
                GpuPrices.Change::read,
                values -> {
                    costs.setPrice(GpuPrices.Change.read(values));
                    return () -> {};
                });
    }

    void export() {
        Costs.Report report = read.get().report();
        context.saveText("cost-by-" + Units.word(by.get()) + "-" + period.get() + ".csv", report::csv);
    }

    private void ask() {
        Duration length = period.get().length();
        CostRow.By grouping = by.get();
        String target = context.scopedTarget();
        live.show(() ->
                new Read(costs.report(TimeRange.last(length, costs.fleet().now()), grouping, target), costs.prices()));
    }
}
