package dev.paddock.views.rating;

import static dev.paddock.views.widgets.Tables.numeric;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.text.Units;
import dev.paddock.views.context.Badge;
import dev.paddock.views.rating.LeaderboardViewModel.Row;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.TableMenu;
import dev.paddock.views.widgets.Tables;
import dev.paddock.views.widgets.Widgets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The leaderboard's columns, and its sorting and selection kept in step with the view model. */
final class LeaderboardTable {
    private final Map<TableColumn<Row, ?>, Function<Boolean, Comparator<Standing>>> orders = new HashMap<>();
    private final TableView<Row> table;

    LeaderboardTable(LeaderboardViewModel model, Consumer<SubmissionId> open) {
        ObservableValue<LeaderboardViewModel.Range> range = model.range();
        table = Tables.following(
                model.rows(),
                Row::name,
                empty(model),
                List.of(
                        Tables.fixed(
                                "#", 44, row -> row.position() == 0 ? Units.MISSING : String.valueOf(row.position())),
                        Tables.fixed("Rank", 42, Row::rank),
                        sortable(
                                Tables.fixed(
                                        "Model",
                                        245,
                                        row -> row.name() + (row.others() == 0 ? "" : "  +" + row.others())),
                                standing -> standing.rating().name().toLowerCase(Locale.ROOT)),
                        figure(
                                "Rating",
                                86,
                                standing -> standing.rating().elo(),
                                standing -> standing.rating().describe()),
                        Tables.drawn(
                                "95% interval",
                                150, row -> new IntervalBar(row.standing().rating(), range.getValue())),
                        figure(
                                "Battles",
                                62,
                                standing -> standing.rating().battles(),
                                standing -> Units.number(standing.rating().battles())),
                        figure(
                                "Win ratio",
                                70,
                                standing -> standing.rating().winRatio(),
                                standing -> Units.percent(standing.rating().winRatio())),
                        figure(
                                "Size",
                                50,
                                standing -> standing.submission()
                                        .map(Submission::facts)
                                        .map(ModelFacts::parameters)
                                        .orElse(null),
                                standing -> standing.submission()
                                        .map(Submission::modelSize)
                                        .orElse(null)),
                        figure(
                                "best_of",
                                58,
                                standing -> standing.params()
                                        .map(GenerationParams::bestOf)
                                        .orElse(null),
                                standing -> standing.params()
                                        .map(params -> String.valueOf(params.bestOf()))
                                        .orElse(null)),
                        numeric(Tables.fixed(
                                "Tokens",
                                72,
                                row -> row.standing()
                                        .params()
                                        .map(params -> params.maxInputTokens() + "/" + params.maxOutputTokens())
                                        .orElse(Units.MISSING))),
                        figure(
                                "Req/s",
                                50,
                                standing -> standing.figure(SubmissionState::throughput),
                                standing -> Units.rate(standing.figure(SubmissionState::throughput))),
                        figure(
                                "Safety",
                                56,
                                standing -> standing.figure(SubmissionState::safetyShare),
                                standing -> Units.fraction(standing.figure(SubmissionState::safetyShare))),
                        Tables.drawn("Status", 126, LeaderboardTable::status),
                        Tables.fixed("Note", 110, Row::note)));
        styled(withId("leaderboard", table), "dense").setAccessibleText("Leaderboard");
        table.getColumns().get(2).setMinWidth(200);
        table.getColumns().getFirst().setMinWidth(44);
        table.getColumns().get(4).setMinWidth(80);
        table.getColumns().stream()
                .filter(column -> column.getStyleClass().contains("numeric"))
                .forEach(column -> column.setMinWidth(column.getPrefWidth()));
        table.setSortPolicy(_ -> {
            model.sortBy(table.getSortOrder().stream()
                    .findFirst()
                    .map(column -> requireNonNull(orders.get(column))
                            .apply(column.getSortType() == TableColumn.SortType.DESCENDING))
                    .orElse(null));
            return true;
        });
        table.getSelectionModel().selectedItemProperty().subscribe(row -> {
            if (row != null) {
                model.select(row);
            }
        });
        model.rows()
                .subscribe(_ ->
                        Optional.ofNullable(model.selected().getValue()).ifPresent(table.getSelectionModel()::select));
        range.subscribe((_, _) -> table.refresh());
        Supplier<Optional<Row>> chosen =
                () -> Optional.ofNullable(table.getSelectionModel().getSelectedItem());
        Tables.onOpen(
                table,
                () -> chosen.get().ifPresent(row -> {
                    if (row.others() > 0) {
                        model.expand(row);
                    } else {
                        row.standing().submission().map(Submission::id).ifPresent(open);
                    }
                }));
        TableMenu.extend(
                table,
                List.of(menuItem(
                        "Copy the name", () -> chosen.get().map(Row::name).ifPresent(Widgets::copy))));
    }

    TableView<Row> node() {
        return table;
    }

    private static Node status(Row row) {
        Label label = label(Units.MISSING);
        Optional.ofNullable(row.standing().state()).ifPresent(state -> show(Badge.of(state), label));
        return label;
    }

    private static Node empty(LeaderboardViewModel model) {
        ObservableValue<Boolean> rated =
                model.board().map(board -> !board.standings().isEmpty()).orElse(false);
        return Placeholder.of(
                model.live(),
                bar(
                        spacer(),
                        label(rated.map(any -> any ? "No model matches." : "No battles in this pool."), "muted"),
                        Widgets.shownWhen(rated, button("Show all", null, model::clearFilters)),
                        spacer()));
    }

    private <V extends Comparable<V>> TableColumn<Row, ?> figure(
            String title,
            double width,
            Function<Standing, @Nullable V> value,
            Function<Standing, @Nullable String> text) {
        return sortable(
                numeric(Tables.fixed(
                        title, width, row -> requireNonNullElse(text.apply(row.standing()), Units.MISSING))),
                value);
    }

    /** What is missing comes last, whichever way it is sorted. */
    private <V extends Comparable<V>> TableColumn<Row, ?> sortable(
            TableColumn<Row, ?> column, Function<Standing, @Nullable V> value) {
        column.setSortable(true);
        orders.put(column, descending -> (a, b) -> {
            V first = value.apply(a);
            V second = value.apply(b);
            return first == null || second == null
                    ? Boolean.compare(first == null, second == null)
                    : descending ? second.compareTo(first) : first.compareTo(second);
        });
        return column;
    }
}
