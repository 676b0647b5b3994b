package dev.paddock.views.widgets;

import static java.util.stream.Collectors.joining;

import dev.paddock.views.context.Badge;
import java.util.List;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** The context menu that every table has: it copies cells and rows and, since headers take no keys, it sorts. */
public final class TableMenu {
    private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

    private TableMenu() {}

    /** Puts a table's own items first. */
    public static void extend(TableView<?> table, List<MenuItem> items) {
        table.getContextMenu().getItems().addFirst(new SeparatorMenuItem());
        table.getContextMenu().getItems().addAll(0, items);
    }

    static <R> void install(TableView<R> table) {
        MenuItem cell = Widgets.menuItem("Copy cell", () -> {});
        var copy = new Menu("Copy", null, Widgets.menuItem("Rows", () -> copy(table, table.getVisibleLeafColumns())));
        table.getColumns().stream()
                .filter(column -> !column.getText().isEmpty())
                .forEach(column ->
                        copy.getItems().add(Widgets.menuItem(column.getText(), () -> copy(table, List.of(column)))));
        var sort = new Menu("Sort by");
        table.getColumns().stream()
                .filter(TableColumn::isSortable)
                .forEach(column -> sort.getItems().add(Widgets.menuItem(column.getText(), () -> sort(table, column))));
        sort.setVisible(!sort.getItems().isEmpty());
        var menu = new ContextMenu(cell, copy, sort);
        table.setContextMenu(menu);
        table.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, request -> {
            cell.setVisible(false);
            for (Node node = request.getPickResult().getIntersectedNode(); node != null; node = node.getParent()) {
                if (node instanceof TableCell<?, ?> clicked && !clicked.isEmpty()) {
                    String text = text(clicked.getItem());
                    cell.setVisible(!text.isEmpty());
                    cell.setOnAction(_ -> Widgets.copy(text));
                }
            }
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            // JavaFX leaves the menu's keys to the platform, and on Linux nothing handles them.
            if (key.getCode() == KeyCode.CONTEXT_MENU || (key.getCode() == KeyCode.F10 && key.isShiftDown())) {
                cell.setVisible(false);
                menu.show(table, Side.LEFT, table.getWidth() / 3, 0);
                key.consume();
            } else if (COPY.match(key)) {
                copy(table, table.getVisibleLeafColumns());
            }
        });
    }

    private static <R> void copy(TableView<R> table, List<TableColumn<R, ?>> columns) {
        Widgets.copy(table.getSelectionModel().getSelectedItems().stream()
                .map(row -> columns.stream()
                        .map(column -> text(column.getCellData(row)))
                        .collect(joining("\t")))
                .collect(joining("\n")));
    }

    /** Empty for a cell that is only drawn. */
    private static String text(@Nullable Object value) {
        return switch (value) {
            case String text -> text;
            case Badge badge -> badge.word();
            case null, default -> "";
        };
    }

    private static <R> void sort(TableView<R> table, TableColumn<R, ?> column) {
        boolean reverse =
                table.getSortOrder().contains(column) && column.getSortType() == TableColumn.SortType.ASCENDING;
        column.setSortType(reverse ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
        table.getSortOrder().setAll(List.of(column));
    }
}
