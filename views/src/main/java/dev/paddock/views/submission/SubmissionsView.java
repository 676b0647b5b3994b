package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.choice;
import static dev.paddock.views.widgets.Widgets.count;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.submission.Facet;
import dev.paddock.model.submission.Status;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** The filter bar and the table. */
public final class SubmissionsView extends VBox {

    public SubmissionsView(SubmissionsViewModel model, List<MenuItem> actions, Runnable open) {
        TextField filter = withId("filter", searchField("Filter by id, model or developer", model.filter()));
        TableView<SubmissionRow> table = withId("submissions", new SubmissionsTable(model, actions).node());
        table.setPlaceholder(Placeholder.of(
                model.live(),
                new VBox(styled(
                        bar(
                                spacer(),
                                label("No submission matches.", "muted"),
                                button("Clear the filters", null, model::clearFilters),
                                spacer()),
                        "pane-padding"))));
        Tables.onOpen(table, open);
        filter.setPrefWidth(240);
        getChildren()
                .addAll(
                        bar(
                                filter,
                                facets(model),
                                statusFilter(model),
                                spacer(),
                                pager(model),
                                Fillable.toggle(KeyCode.F, "the table")),
                        growing(table));
        setMinHeight(110);
    }

    private static Node facets(SubmissionsViewModel model) {
        var menu = withId("facets", named("Filter by a property", rigid(new MenuButton("", Icon.FILTER.create()))));
        Stream.of(Facet.values()).forEach(facet -> menu.getItems().add(new Menu(facet.title())));
        menu.setOnShowing(_ -> model.facets(found -> found.forEach((facet, values) -> {
            var choices = (Menu) menu.getItems().get(List.of(Facet.values()).indexOf(facet));
            choices.setDisable(values.isEmpty());
            choices.getItems()
                    .setAll(values.stream()
                            .map(value ->
                                    choice(value, model.filtersBy(facet, value), () -> model.toggle(facet, value)))
                            .toList());
        })));
        return menu;
    }

    private static Node statusFilter(SubmissionsViewModel model) {
        var segments = new SegmentedButton(
                segment(model, "All", null),
                segment(model, "Running", Status.PENDING),
                segment(model, "Deployed", Status.DEPLOYED),
                segment(model, "Failed", Status.FAILED),
                segment(model, "Inactive", Status.INACTIVE),
                segment(model, "Torn down", Status.TORNDOWN));
        // Clicking the chosen segment again would leave none chosen.
        segments.getToggleGroup().selectedToggleProperty().subscribe((before, now) -> {
            if (now == null) {
                before.setSelected(true);
            } else {
                model.status().set((Status) now.getUserData());
            }
        });
        return rigid(segments);
    }

    private static ToggleButton segment(SubmissionsViewModel model, String title, @Nullable Status status) {
        var button = withId("status-" + (status == null ? "all" : Units.word(status)), new ToggleButton(title));
        button.setUserData(status);
        button.setGraphic(count(model.count(status)));
        button.setContentDisplay(ContentDisplay.RIGHT);
        model.status().subscribe(chosen -> {
            if (chosen == status) {
                button.setSelected(true);
            }
        });
        return button;
    }

    private static Node pager(SubmissionsViewModel model) {
        var paging = model.paging();
        var pager = new HBox(
                6,
                label(paging.map(SubmissionsViewModel.Paging::describe), "muted"),
                enabledWhen(
                        paging.map(SubmissionsViewModel.Paging::hasPrevious),
                        iconButton("Previous page", Icon.PREVIOUS, () -> model.turnPage(-1))),
                enabledWhen(
                        paging.map(SubmissionsViewModel.Paging::hasNext),
                        iconButton("Next page", Icon.NEXT, () -> model.turnPage(1))));
        pager.setAlignment(Pos.CENTER);
        return shownWhen(paging.map(page -> page.hasPrevious() || page.hasNext()), pager);
    }
}
