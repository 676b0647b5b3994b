package dev.paddock.views.widgets;

import dev.paddock.views.context.Badge;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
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
        TableMenu.install(table);
        return table;
    }

    /**
     * A table whose rows are replaced as a whole, and which says what to do while there are none.
     *
     * @param identity what keeps a row selected from one list to the next
     */
    public static <R> TableView<R> following(
            ObservableValue<List<R>> rows,
            Function<R, Object> identity,
            Node ifEmpty,
            List<TableColumn<R, ?>> columns) {
        TableView<R> table = table(FXCollections.observableArrayList(), columns);
        // A table that is first laid out while hidden would otherwise give every column the same width.
        columns.forEach(column -> column.setMinWidth(0.75 * column.getPrefWidth()));
        table.setPlaceholder(ifEmpty);
        rows.subscribe(fresh -> {
            List<Object> selected = table.getSelectionModel().getSelectedItems().stream()
                    .map(identity)
                    .toList();
            if (fresh.equals(table.getItems())) {
                return;
            }
            table.getSelectionModel().clearSelection();
            table.getItems().setAll(fresh);
            fresh.stream()
                    .filter(row -> selected.contains(identity.apply(row)))
                    .forEach(table.getSelectionModel()::select);
        });
        return table;
    }

    /** Keeps the selected row and a view model's choice in step. Call it after the table follows those rows. */
    public static <R, K> void linkSelection(
            TableView<R> table, ObservableValue<?> rows, Function<R, K> key, Property<@Nullable K> chosen) {
        Runnable follow = () -> table.getItems().stream()
                .filter(row -> key.apply(row).equals(chosen.getValue()))
                .findFirst()
                .ifPresentOrElse(table.getSelectionModel()::select, table.getSelectionModel()::clearSelection);
        // While rows are replaced the table selects none, which is no choice of the user's.
        table.getSelectionModel()
                .selectedItemProperty()
                .subscribe((_, row) -> Optional.ofNullable(row).map(key).ifPresent(chosen::setValue));
        rows.subscribe(_ -> follow.run());
        chosen.subscribe(_ -> follow.run());
    }

    /** A column for each cell of rows that are lists of text. */
    public static <R> List<TableColumn<R, ?>> cells(
            List<String> titles, List<Integer> widths, Function<R, List<String>> cells) {
        return IntStream.range(0, titles.size())
                .<TableColumn<R, ?>>mapToObj(i -> Tables.<R>fixed(
                        titles.get(i), widths.get(i), row -> cells.apply(row).get(i)))
                .toList();
    }

    /** Runs {@code open} on a double click or on Enter. */
    public static void onOpen(TableView<?> table, Runnable open) {
        table.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                open.run();
            }
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
                open.run();
            }
        });
    }

    /** A column that shows a node of each row's own. */
    public static <R> TableColumn<R, R> drawn(String title, double width, Function<R, Node> draw) {
        TableColumn<R, R> column = column(title, width, SimpleObjectProperty::new);
        column.setCellFactory(_ -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable R item, boolean empty) {
                super.updateItem(item, empty);
                setGraphic(item == null ? null : draw.apply(item));
            }
        });
        return column;
    }

    /** A column of text that never changes. */
    public static <R> TableColumn<R, String> fixed(String title, double width, Function<R, String> text) {
        return text(title, width, row -> new SimpleStringProperty(text.apply(row)));
    }

    /** A column of text. One long word, such as an id, is shortened in its middle, so that its version still shows. */
    public static <R> TableColumn<R, String> text(
            String title, double width, Function<R, ObservableValue<String>> value) {
        TableColumn<R, String> column = column(title, width, value);
        column.setCellFactory(_ -> {
            var cell = new TableCell<R, String>() {
                @Override
                protected void updateItem(@Nullable String item, boolean empty) {
                    super.updateItem(item, empty);
                    setText(item);
                    setTextOverrun(
                            item == null || item.contains(" ") ? OverrunStyle.ELLIPSIS : OverrunStyle.CENTER_ELLIPSIS);
                }
            };
            cell.setOnMouseEntered(_ -> cell.setTooltip(cell.isTextTruncated() ? new Tooltip(cell.getText()) : null));
            return cell;
        });
        return column;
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
