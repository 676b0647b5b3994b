package dev.paddock.views.rating;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.rating.Leaderboards;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One pool's ratings, as the user has filtered, grouped and sorted them. */
final class LeaderboardViewModel {
    /**
     * @param position its place among the eligible models of its group of ratings, whereas ranks can tie; 0 for none
     * @param others how many more of its {@code model_group} it stands for
     */
    record Row(Standing standing, int position, int others) {
        public String name() {
            return standing.rating().name();
        }

        public String rank() {
            return standing.ineligibleReason() == null ? String.valueOf(standing.rank()) : Units.MISSING;
        }

        /** The reason is too long for a cell, and stands under the table. */
        public String note() {
            return standing.ineligibleReason() == null ? standing.remarks() : "ineligible";
        }
    }

    /** The ratings that the interval bars span. */
    record Range(double low, double high) {}

    /** A wider interval is cut off, so that one newcomer does not squeeze every other bar to a dot. */
    private static final double WIDEST_MARGIN = 150;

    private final ViewContext context;
    private final Live<Leaderboard> live;
    private final ObjectProperty<Pool> pool = new SimpleObjectProperty<>(Pool.PEOPLE);
    private final StringProperty filter = new SimpleStringProperty("");
    private final BooleanProperty deployedOnly = new SimpleBooleanProperty();
    private final BooleanProperty provisional = new SimpleBooleanProperty(true);
    private final BooleanProperty ineligible = new SimpleBooleanProperty(true);
    private final BooleanProperty grouped = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable Comparator<Standing>> order = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable String> chosen = new SimpleObjectProperty<>();
    private final ReadOnlyObjectWrapper<@Nullable Leaderboard> board = new ReadOnlyObjectWrapper<>();
    private final ObservableValue<List<Row>> rows;
    private final ObservableValue<@Nullable Row> selected;

    LeaderboardViewModel(ViewContext context, Leaderboards leaderboards, ObservableValue<Boolean> showing) {
        this.context = context;
        live = new Live<>(context.tasks(), read -> {
            if (!read.equals(board.get())) {
                board.set(read);
            }
        });
        rows = Bindings.createObjectBinding(
                this::arrange, board, filter, deployedOnly, provisional, ineligible, grouped, order, context.scope());
        selected = Bindings.<@Nullable Row>createObjectBinding(this::findSelected, rows, chosen);
        pool.subscribe(shown -> {
            board.set(null);
            live.show(() -> leaderboards.of(shown));
        });
        live.followWhile(showing, context.changes(), Topic.RATINGS, Topic.STATE);
    }

    ObjectProperty<Pool> pool() {
        return pool;
    }

    StringProperty filter() {
        return filter;
    }

    BooleanProperty deployedOnly() {
        return deployedOnly;
    }

    /** Whether provisional ratings are shown. */
    BooleanProperty provisional() {
        return provisional;
    }

    /** Whether submissions with an {@code ineligible_reason} are shown. */
    BooleanProperty ineligible() {
        return ineligible;
    }

    /** Whether only the highest of each {@code model_group} is shown. */
    BooleanProperty grouped() {
        return grouped;
    }

    /** Null until it has been read. */
    ReadOnlyObjectProperty<@Nullable Leaderboard> board() {
        return board.getReadOnlyProperty();
    }

    ObservableValue<List<Row>> rows() {
        return rows;
    }

    /** The chosen row or, if that is not shown, the first. */
    ObservableValue<@Nullable Row> selected() {
        return selected;
    }

    ObservableValue<Integer> ineligibleCount() {
        return board.map(read -> read.standings().size() - read.rows(false).size())
                .orElse(0);
    }

    ObservableValue<Range> range() {
        return rows.map(all -> new Range(
                all.stream()
                                .map(row -> row.standing().rating())
                                .mapToDouble(rating -> rating.elo() - Math.min(rating.margin(), WIDEST_MARGIN))
                                .min()
                                .orElse(0)
                        - 1,
                all.stream()
                                .map(row -> row.standing().rating())
                                .mapToDouble(rating -> rating.elo() + Math.min(rating.margin(), WIDEST_MARGIN))
                                .max()
                                .orElse(0)
                        + 1));
    }

    Live<?> live() {
        return live;
    }

    void select(Row row) {
        chosen.set(row.name());
    }

    /** @param comparator null for the order of the ratings */
    void sortBy(@Nullable Comparator<Standing> comparator) {
        order.set(comparator);
    }

    /** Shows every model that a grouped row stands for. */
    void expand(Row row) {
        grouped.set(false);
        filter.set(row.standing().modelGroup());
    }

    void clearFilters() {
        filter.set("");
        deployedOnly.set(false);
        provisional.set(true);
        ineligible.set(true);
    }

    /** The rows as they are shown. */
    void export() {
        List<Standing> shown = rows.getValue().stream().map(Row::standing).toList();
        Pool of = pool.get();
        context.saveText("leaderboard-" + Units.word(of) + ".csv", () -> Leaderboards.csv(shown, of, false));
    }

    private List<Row> arrange() {
        Leaderboard read = board.get();
        if (read == null) {
            return List.of();
        }
        List<String> words = List.of(filter.get().toLowerCase(Locale.ROOT).split("\\s+", -1));
        var positions = new HashMap<String, Integer>();
        var counted = new HashMap<Integer, Integer>();
        read.rows(false)
                .forEach(row -> positions.put(
                        row.rating().name(), counted.merge(row.rating().group(), 1, Integer::sum)));
        var groups = new LinkedHashMap<String, Row>();
        read.rows(ineligible.get()).stream()
                .filter(row ->
                        context.inScope(row.submission().map(Submission::target).orElse("")))
                .filter(row -> provisional.get() || !row.rating().provisional())
                .filter(row -> !deployedOnly.get()
                        || row.submission().filter(Submission::deployed).isPresent())
                .filter(row -> words.stream().allMatch(searchText(row)::contains))
                .forEach(row -> groups.merge(
                        grouped.get()
                                ? row.rating().group() + " " + row.modelGroup()
                                : row.rating().name(),
                        new Row(row, positions.getOrDefault(row.rating().name(), 0), 0),
                        (best, _) -> new Row(best.standing(), best.position(), best.others() + 1)));
        Comparator<Standing> by = order.get();
        return by == null
                ? List.copyOf(groups.values())
                : groups.values().stream()
                        .sorted(Comparator.comparing(Row::standing, by))
                        .toList();
    }

    private @Nullable Row findSelected() {
        List<Row> all = rows.getValue();
        return all.stream()
                .filter(row -> row.name().equals(chosen.get()))
                .findFirst()
                .orElse(all.isEmpty() ? null : all.getFirst());
    }

    private static String searchText(Standing row) {
        return (row.rating().name() + "\n"
                        + row.submission()
                                .map(submission -> submission.spec().sourceName() + "\n" + submission.modelName() + "\n"
                                        + requireNonNullElse(submission.spec().developerUid(), ""))
                                .orElse(""))
                .toLowerCase(Locale.ROOT);
    }
}
