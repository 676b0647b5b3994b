package dev.paddock.views.rating;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.count;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggle;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import dev.paddock.views.widgets.Tabs;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The Leaderboard screen. */
final class LeaderboardView extends VBox {
    private static final double TABLE_SHARE = 0.58;

    /** @param open shows a submission on its own screen */
    LeaderboardView(
            LeaderboardViewModel model,
            StandingViewModel standing,
            ImportsViewModel imports,
            Supplier<ValueViewModel> value,
            ObjectProperty<LeaderboardPage> page,
            Consumer<SubmissionId> open,
            Runnable openArena) {
        TabPane details = Tabs.of(page, shown -> switch (shown) {
            case SELECTED_MODEL -> new StandingView(standing, open);
            case ELO_AGAINST_COST -> new ValueView(value.get(), open);
            case IMPORTED_FILES -> files(imports);
        });
        details.setMinHeight(120);
        var split = new SplitPane(new LeaderboardTable(model, open).node(), details);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(TABLE_SHARE);
        // An import into another pool must stay within reach, to be undone.
        ObservableValue<Boolean> empty = model.board()
                .flatMap(board -> imports.files().map(files -> board.standings().isEmpty() && files.isEmpty()))
                .orElse(false);
        // Kept in the layout while hidden, or its divider would lose its place.
        split.visibleProperty().bind(empty.map(none -> !none));
        Node welcome = Placeholder.message(
                Icon.LEADERBOARD,
                "No battles in this pool",
                label(
                        "Ratings come from blind battles. Import a CSV, TSV, JSON or JSON Lines file with left, right and winner, or vote in the Arena."),
                bar(
                        withId(
                                "import-first",
                                button(
                                        "Import battles…",
                                        Icon.IMPORT,
                                        () -> imports.importFiles(false),
                                        Styles.ACCENT)),
                        button("Open the Arena", Icon.ARENA, openArena)));
        getChildren()
                .addAll(
                        tools(model, imports),
                        withId(
                                "board-summary",
                                styled(
                                        bar(label(
                                                model.board()
                                                        .map(Leaderboard::describe)
                                                        .orElse(""),
                                                "muted")),
                                        "caption")),
                        banner(
                                Tone.WARNING,
                                model.board().map(Leaderboard::warning).orElse("")),
                        withId(
                                "import-error",
                                banner(
                                        Tone.DANGER,
                                        imports.error(),
                                        styled(iconButton("Dismiss", Icon.CLOSE, imports::dismissError), Styles.FLAT))),
                        progress(imports),
                        growing(new StackPane(split, shownWhen(empty, welcome))));
    }

    private static Node tools(LeaderboardViewModel model, ImportsViewModel imports) {
        ComboBox<Pool> pool = withId("pool", new ComboBox<>(FXCollections.observableArrayList(Pool.values())));
        pool.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable Pool choice) {
                return choice == null ? "" : choice.title();
            }

            @Override
            public Pool fromString(String title) {
                throw new UnsupportedOperationException("The box is not editable.");
            }
        });
        pool.setAccessibleText("Battles counted");
        pool.setMinWidth(USE_PREF_SIZE);
        pool.valueProperty().bindBidirectional(model.pool());
        ToggleButton ineligible =
                toggle("Ineligible", "Show submissions that have an ineligible_reason", model.ineligible());
        ineligible.setGraphic(count(model.ineligibleCount()));
        ineligible.setContentDisplay(ContentDisplay.RIGHT);
        var add = withId(
                "import",
                new MenuButton(
                        "Import",
                        Icon.IMPORT.create(),
                        menuItem("People's votes…", () -> imports.importFiles(false)),
                        menuItem("Model-judged battles…", () -> imports.importFiles(true))));
        add.setMinWidth(USE_PREF_SIZE);
        TextField filter = withId("board-filter", searchField("Filter by model or developer", model.filter()));
        filter.setPrefWidth(230);
        return bar(
                pool,
                filter,
                toggle("Deployed only", "Hide every model that is not deployed", model.deployedOnly()),
                toggle("Provisional", "Show ratings with under 1,000 battles", model.provisional()),
                ineligible,
                withId(
                        "grouped",
                        toggle(
                                "By model group",
                                "Show only the highest of each model_group. Enter opens a group.",
                                model.grouped())),
                spacer(),
                add,
                withId(
                        "export-board",
                        enabledWhen(
                                model.rows().map(rows -> !rows.isEmpty()),
                                button("Export", Icon.EXPORT, model::export))));
    }

    private static Node progress(ImportsViewModel imports) {
        var bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.progressProperty().bind(imports.progress().map(Progress::fraction).orElse(0.0));
        return shownWhen(
                imports.importing(),
                bar(
                        label(imports.progress()
                                .map(read -> "Importing " + read.describe())
                                .orElse("Importing…")),
                        growing(bar),
                        button("Cancel", Icon.CANCELLED, imports::cancel)));
    }

    private static Node files(ImportsViewModel imports) {
        TableView<BattleImport> table = withId(
                "imports",
                Tables.following(
                        imports.files(),
                        BattleImport::id,
                        Placeholder.of(imports.live(), label("No file has been imported.", "muted")),
                        List.of(
                                Tables.fixed("Import", 70, file -> String.valueOf(file.id())),
                                Tables.fixed("File", 330, BattleImport::fileName),
                                Tables.fixed("Holds", 380, BattleImport::describe),
                                Tables.fixed("By", 120, BattleImport::importedBy),
                                Tables.fixed("When", 170, imports::time),
                                Tables.drawn(
                                        "",
                                        110,
                                        file -> button(
                                                "Undo…", Icon.UNDO, () -> imports.undo(file), Styles.FLAT, "undo")))));
        table.setAccessibleText("Imported files");
        return table;
    }
}
