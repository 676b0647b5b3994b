package dev.paddock.views.widgets;

import dev.paddock.views.context.Badge;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** Tables as every screen has them. */
public final class Tables {
    private Tables() {}

    public static <R> TableView<R> table(ObservableList<R> rows, List<TableColumn<R, ?>> columns) {
        var table = new TableView<>(rows);
        table.getColumns().addAll(columns);
        table.setMinHeight(0);
        table.setPrefHeight(0);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        columns.getFirst().getStyleClass().add("leading");
        columns.forEach(column -> column.setReorderable(false));
        return table;
    }

    /** A column of text that never changes. */
    public static <R> TableColumn<R, String> fixed(String title, double width, Function<R, String> text) {
        return column(title, width, row -> new SimpleStringProperty(text.apply(row)));
    }

    /** @param width its share of the table */
    public static <R, V> TableColumn<R, V> column(String title, double width, Function<R, ObservableValue<V>> value) {
        var column = new TableColumn<R, V>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setCellValueFactory(cell -> value.apply(cell.getValue()));
        return column;
    }

    public static <R, V> TableColumn<R, V> numeric(TableColumn<R, V> column) {
        column.getStyleClass().add("numeric");
        return column;
    }

    public static <R> TableColumn<R, Badge> badges(
            String title, double width, Function<R, ObservableValue<Badge>> badge) {
        TableColumn<R, Badge> column = column(title, width, badge);
        column.setCellFactory(_ -> new TableCell<>() {
            private final Label label = new Label();

            @Override
            protected void updateItem(@Nullable Badge item, boolean empty) {
                super.updateItem(item, empty);
                setGraphic(item == null ? null : label);
                if (item != null) {
                    Widgets.show(item, label);
                }
            }
        });
        return column;
    }
}
