package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.segments;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** The cost report. */
final class CostView extends VBox {
    CostView(CostViewModel model) {
        List<TableColumn<CostRow, ?>> columns =
                Tables.cells(CostRow.COLUMNS, List.of(360, 110, 110, 110, 120, 160, 160), CostRow::cells);
        columns.stream().skip(1).forEach(Tables::numeric);
        TableView<CostRow> table = Tables.following(
                model.rows(),
                CostRow::name,
                Placeholder.of(
                        model.live(),
                        Placeholder.message(
                                Icon.CLUSTER,
                                "No GPU was held in this period",
                                label(
                                        "GPU-hours are counted for this workspace's deployments, and for the watched ones on its clusters."))),
                columns);
        getChildren()
                .addAll(
                        bar(
                                segments(List.of(CostRow.By.values()), by -> "By " + Units.word(by), model.by),
                                segments(Period.OF_COST, Object::toString, model.period),
                                spacer(),
                                withId("set-price", button("Set a price…", null, model::setPrice)),
                                withId("export-cost", button("Export", Icon.EXPORT, model::export))),
                        banner(Tone.WARNING, model.warning()),
                        growing(withId("costs", named("Cost", table))),
                        styled(bar(rigid(label(model.total())), spacer(), label(model.prices(), "muted")), "footer"));
        setMinHeight(0);
    }
}
