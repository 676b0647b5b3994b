package dev.paddock.views.sweep;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.sweep.SweepResults;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Sweeps tab: a row for each version of the chosen sweep. */
public final class SweepsView extends StackPane {
    /** What the table's columns depend on. */
    private record Layout(long sweep, List<String> fields, List<SweepResults.Figure> figures) {}

    private final SweepsViewModel model;
    private final ObjectProperty<SweepResults.@Nullable Row> selected = new SimpleObjectProperty<>();
    private final ObservableValue<@Nullable Layout> layout;

    public SweepsView(
            SweepsViewModel model,
            Consumer<SubmissionId> open,
            Consumer<List<SubmissionId>> compare,
            Consumer<Contestants> battle) {
        this.model = model;
        var table = new BorderPane();
        layout = model.results()
                .map(results -> new Layout(results.sweep().id(), results.sweep().fieldNames(), results.figures()));
        layout.subscribe(columns -> table.setCenter(columns == null ? null : table(columns, open)));
        Supplier<SubmissionId> chosen =
                () -> Objects.requireNonNull(selected.get()).state().id();
        ObservableValue<Boolean> loaded = model.results().map(_ -> true).orElse(false);
        var content = new VBox(
                bar(
                        chooser(),
                        spacer(),
                        withId(
                                "sweep-measure",
                                shownWhen(
                                        model.results()
                                                .map(SweepResults::tooFew)
                                                .orElse(false),
                                        button("Measure more", Icon.TEST, model::measureMore))),
                        withId(
                                "sweep-battle",
                                enabledWhen(
                                        loaded,
                                        button(
                                                "Battle",
                                                Icon.ARENA,
                                                () -> battle.accept(
                                                        model.shown().inBattles())))),
                        enabledWhen(
                                selected.isNotNull(),
                                button(
                                        "Compare with the baseline",
                                        Icon.COMPARE,
                                        () -> compare.accept(
                                                Stream.of(model.shown().base(), chosen.get())
                                                        .distinct()
                                                        .toList()))),
                        withId(
                                "sweep-keep",
                                enabledWhen(
                                        selected.isNotNull(),
                                        button(
                                                "Keep this one…",
                                                Icon.DONE,
                                                () -> model.keep(chosen.get()),
                                                Styles.ACCENT)))),
                banner(Tone.DANGER, model.error()),
                growing(table),
                styled(
                        bar(wrapped(label(
                                "Brackets hold 95% intervals. Latency and throughput are from each version's latest round under the load of its stress check. A column appears once something has been measured for it.",
                                "muted"))),
                        "footer"));
        getChildren()
                .addAll(
                        shownWhen(model.all().map(all -> !all.isEmpty()), content),
                        shownWhen(
                                model.all().map(List::isEmpty),
                                Placeholder.of(
                                        model.live(),
                                        Placeholder.message(
                                                Icon.SCALE,
                                                "No sweep yet",
                                                label(
                                                        "Select a submission, and choose Sweep in the Submission menu. A sweep tries several values of a field, and compares them here.")))));
    }

    private Node chooser() {
        MenuButton menu = withId("sweep-chooser", new MenuButton());
        menu.setMnemonicParsing(false);
        menu.textProperty()
                .bind(model.results().map(results -> results.sweep().title()).orElse("Loading…"));
        model.all()
                .subscribe(all -> menu.getItems()
                        .setAll(all.stream()
                                .map(sweep -> menuItem(sweep.title(), () -> model.chosen.set(sweep.id())))
                                .toList()));
        return menu;
    }

    private Node table(Layout layout, Consumer<SubmissionId> open) {
        var columns = new ArrayList<TableColumn<SweepResults.Row, ?>>();
        columns.add(Tables.column(
                "Version",
                105,
                row -> model.results()
                        .map(results -> (row.state()
                                                .id()
                                                .stem()
                                                .equals(results.sweep().base().stem())
                                        ? "v" + row.state().id().version()
                                        : row.state().id())
                                + "  " + results.role(row))));
        columns.add(Tables.badges("Status", 115, row -> new SimpleObjectProperty<>(badge(row.state()))));
        IntStream.range(0, layout.fields().size())
                .forEach(i -> columns.add(Tables.fixed(
                        layout.fields().get(i),
                        width(
                                layout.fields().get(i),
                                row -> row.values().size() > i ? row.values().get(i) : ""),
                        row -> row.values().size() > i ? row.values().get(i) : "")));
        layout.figures()
                .forEach(figure -> columns.add(Tables.numeric(Tables.fixed(
                        figure.title(),
                        width(figure.title(), row -> row.describe(figure)),
                        row -> row.describe(figure)))));
        TableView<SweepResults.Row> table = withId(
                "sweep-table",
                Tables.following(
                        model.results().map(SweepResults::rows).orElse(List.of()),
                        row -> row.state().id(),
                        label(""),
                        columns));
        table.setAccessibleText("Versions");
        selected.bind(table.getSelectionModel().selectedItemProperty());
        Tables.onOpen(
                table,
                () -> Optional.ofNullable(selected.get())
                        .ifPresent(row -> open.accept(row.state().id())));
        return table;
    }

    /** Some figures have an interval and others none, so equal columns would clip the longer ones. */
    private double width(String title, Function<SweepResults.Row, String> text) {
        return 30
                + 6.5
                        * Stream.concat(
                                        Stream.of(title),
                                        model.results().map(SweepResults::rows).orElse(List.of()).getValue().stream()
                                                .map(text))
                                .mapToInt(String::length)
                                .max()
                                .orElse(0);
    }

    private static Badge badge(SubmissionState state) {
        Badge status = Badge.of(state);
        return new Badge(status.icon(), state.activity().orElse(status.word()), status.tone());
    }
}
