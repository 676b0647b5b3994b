package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Tables.badges;
import static dev.paddock.views.widgets.Tables.column;
import static dev.paddock.views.widgets.Tables.numeric;
import static dev.paddock.views.widgets.Tables.table;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Membership;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.TableMenu;
import dev.paddock.views.widgets.Tables;
import dev.paddock.views.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.collections.ListChangeListener;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The table's columns, and its sorting and selection kept in step with the view model. */
final class SubmissionsTable {
    private final SubmissionsViewModel model;
    private final TableView<SubmissionRow> table;
    private boolean restoringSelection;
    /** A submission that was chosen elsewhere may come into the table only with a later page. */
    private boolean selectionUnseen;

    /** @param actions for the selected rows, in the context menu */
    SubmissionsTable(SubmissionsViewModel model, List<MenuItem> actions) {
        this.model = model;
        TableColumn<SubmissionRow, String> age = column(
                "Age",
                60,
                row -> model.now()
                        .map(now -> row.state()
                                .get()
                                .submission()
                                .submittedAt()
                                .map(time -> Units.age(time, now))
                                .orElse(Units.MISSING)));
        TableColumn<SubmissionRow, String> elo = text(
                "Elo",
                95,
                state -> state.rating() == null ? null : state.rating().describe());
        table = table(
                model.rows(),
                List.of(
                        sorted(
                                SubmissionQuery.Sort.STATUS,
                                badges("Status", 140, row -> row.state().map(Badge::of))),
                        sorted(
                                SubmissionQuery.Sort.ID,
                                text("Submission", 240, state -> state.id().toString())),
                        text("Model", 190, state -> state.submission().spec().sourceName()),
                        sorted(
                                SubmissionQuery.Sort.TARGET,
                                text("Target", 85, state -> state.submission().target())),
                        sorted(
                                SubmissionQuery.Sort.ENDPOINT,
                                text(
                                        "Endpoints",
                                        130,
                                        state -> state.endpoints().isEmpty()
                                                ? null
                                                : state.endpoints().stream()
                                                        .map(Membership::toString)
                                                        .collect(joining(", ")))),
                        sorted(
                                SubmissionQuery.Sort.TAG,
                                text(
                                        "Tags",
                                        90,
                                        state -> state.tags().isEmpty() ? null : String.join(", ", state.tags()))),
                        sorted(
                                SubmissionQuery.Sort.DEVELOPER,
                                text(
                                        "Developer",
                                        95,
                                        state -> state.submission().spec().developerUid())),
                        sorted(
                                SubmissionQuery.Sort.SIZE,
                                numeric(text(
                                        "Size", 65, state -> state.submission().modelSize()))),
                        sorted(
                                SubmissionQuery.Sort.QUANTIZATION,
                                text(
                                        "Quantization",
                                        100,
                                        state -> state.submission().spec().quantization())),
                        sorted(SubmissionQuery.Sort.GPUS, numeric(text("GPUs", 55, SubmissionState::describeGpus))),
                        text("Stage", 175, state -> state.activity().orElse(null)),
                        sorted(
                                SubmissionQuery.Sort.P50,
                                numeric(text("Stress p50", 85, state -> Units.seconds(state.p50Seconds())))),
                        sorted(SubmissionQuery.Sort.ELO, numeric(elo)),
                        sorted(SubmissionQuery.Sort.CREATED, numeric(age))));
        table.setAccessibleText("Submissions");
        table.getColumns().get(1).setMinWidth(190);
        table.getColumns().getFirst().setMinWidth(130);
        table.getColumns().stream()
                .filter(column -> column.getStyleClass().contains("numeric"))
                .forEach(column -> column.setMinWidth(60));
        var items = new ArrayList<>(actions);
        items.add(Widgets.menuItem(
                "Copy id",
                () -> Widgets.copy(
                        selectedInTable().stream().map(SubmissionId::toString).collect(joining(" ")))));
        items.add(columnChoice());
        TableMenu.extend(table, items);
        // The default policy would sort the rows by their text, and the real one would forget the remembered order.
        table.setSortPolicy(_ -> true);
        showSort(model.query());
        elo.setMinWidth(92);
        table.setSortPolicy(_ -> sortInStore());
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);

        table.getSelectionModel().getSelectedItems().addListener((ListChangeListener<SubmissionRow>)
                _ -> reportSelection());
        model.rows().addListener((ListChangeListener<SubmissionRow>) _ -> {
            restoreSelection();
            showSelection();
        });
        model.paging().map(SubmissionsViewModel.Paging::offset).subscribe((_, _) -> table.scrollTo(0));
        model.selected().subscribe(_ -> {
            selectionUnseen = !restoringSelection;
            restoreSelection();
            showSelection();
        });
    }

    TableView<SubmissionRow> node() {
        return table;
    }

    /** The id stays, since a row could not be told without it. */
    private Menu columnChoice() {
        var menu = new Menu("Columns");
        for (TableColumn<SubmissionRow, ?> column : table.getColumns()) {
            var item = new CheckMenuItem(column.getText());
            column.setVisible(
                    !List.of(model.hiddenColumns().get().split(",", -1)).contains(column.getText()));
            item.selectedProperty().bindBidirectional(column.visibleProperty());
            item.setDisable(column.getUserData() == SubmissionQuery.Sort.ID);
            column.visibleProperty()
                    .subscribe((_, _) -> model.hiddenColumns()
                            .set(table.getColumns().stream()
                                    .filter(each -> !each.isVisible())
                                    .map(TableColumn::getText)
                                    .collect(joining(","))));
            menu.getItems().add(item);
        }
        return menu;
    }

    private void showSort(SubmissionQuery query) {
        table.getColumns().stream()
                .filter(column -> column.getUserData() == query.sort())
                .forEach(column -> {
                    column.setSortType(
                            query.descending() != (query.sort() == SubmissionQuery.Sort.CREATED)
                                    ? TableColumn.SortType.DESCENDING
                                    : TableColumn.SortType.ASCENDING);
                    table.getSortOrder().add(column);
                });
    }

    private boolean sortInStore() {
        TableColumn<SubmissionRow, ?> column =
                table.getSortOrder().isEmpty() ? null : table.getSortOrder().getFirst();
        if (column != null && column.getUserData() instanceof SubmissionQuery.Sort sort) {
            // A growing age is a falling time of creation.
            model.sortBy(
                    sort,
                    (column.getSortType() == TableColumn.SortType.DESCENDING)
                            != (sort == SubmissionQuery.Sort.CREATED));
        } else {
            model.sortBy(SubmissionQuery.ALL.sort(), SubmissionQuery.ALL.descending());
        }
        return true;
    }

    private void reportSelection() {
        if (!restoringSelection) {
            restoringSelection = true;
            model.select(selectedInTable());
            restoringSelection = false;
        }
    }

    private void showSelection() {
        if (selectionUnseen && !table.getSelectionModel().isEmpty()) {
            selectionUnseen = false;
            table.scrollTo(Math.max(0, table.getSelectionModel().getSelectedIndex() - 1));
        }
    }

    private void restoreSelection() {
        List<SubmissionId> wanted = model.selected().get();
        if (restoringSelection || wanted.equals(selectedInTable())) {
            return;
        }
        restoringSelection = true;
        table.getSelectionModel().clearSelection();
        model.rows().stream().filter(row -> wanted.contains(row.id())).forEach(table.getSelectionModel()::select);
        restoringSelection = false;
    }

    private List<SubmissionId> selectedInTable() {
        return table.getSelectionModel().getSelectedItems().stream()
                .filter(Objects::nonNull)
                .map(SubmissionRow::id)
                .toList();
    }

    private static TableColumn<SubmissionRow, String> text(
            String title, double width, Function<SubmissionState, @Nullable String> text) {
        return Tables.text(
                title, width, row -> row.state().map(state -> requireNonNullElse(text.apply(state), Units.MISSING)));
    }

    private static TableColumn<SubmissionRow, ?> sorted(
            SubmissionQuery.Sort sort, TableColumn<SubmissionRow, ?> column) {
        column.setSortable(true);
        column.setUserData(sort);
        return column;
    }
}
