package dev.paddock.views.logs;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.choice;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.searchField;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggle;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.logs.LogLine;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Logs tab. */
final class LogView extends VBox {
    private static final List<Integer> CONTEXTS = List.of(0, 1, 3, 10);
    private static final int MAX_CHOICES = 40;

    LogView(LogViewModel model) {
        LogFilterViewModel filter = model.filter();
        TextField search = withId("log-search", searchField("Search the log", filter.text()));
        search.setPrefWidth(260);
        search.setMinWidth(110);
        Node empty = styled(
                new VBox(
                        label(
                                model.summary
                                        .hiddenMatches()
                                        .flatMap(hidden -> filter.value()
                                                .map(now -> !hidden.isEmpty()
                                                        ? hidden
                                                        : now.narrows()
                                                                ? "No line matches."
                                                                : "No lines yet. They appear when the run starts.")),
                                "muted"),
                        shownWhen(
                                model.summary.hiddenMatches().isNotEmpty(),
                                button(
                                        "Show them",
                                        null,
                                        () -> filter.everything().set(true)))),
                "placeholder-message");
        getChildren()
                .addAll(
                        styled(
                                bar(
                                        search,
                                        named(
                                                "Regular expression",
                                                toggle(".*", "Search with a regular expression", filter.regex())),
                                        filterMenu(model),
                                        jumpMenu(model),
                                        withId(
                                                "previous-error",
                                                iconButton(
                                                        "Previous error (Shift+E)",
                                                        Icon.UP,
                                                        () -> model.seekError(-1))),
                                        withId(
                                                "next-error",
                                                iconButton("Next error (E)", Icon.DOWN, () -> model.seekError(1))),
                                        spacer(),
                                        withId(
                                                "log-everything",
                                                toggle(
                                                        "Show all",
                                                        "Also show other submissions' lines and unfilled %s noise, and do not fold repeats",
                                                        filter.everything())),
                                        keyed(KeyCode.W, toggle("Wrap", "Wrap long lines", model.wrap())),
                                        withId("follow", toggle("Follow", "Stay at the end (End)", model.follow())),
                                        withId(
                                                "save-log",
                                                iconButton("Save the lines shown", Icon.EXPORT, model::save)),
                                        Fillable.toggle(KeyCode.L, "the log")),
                                "log-tools"),
                        banner(Tone.DANGER, model.mistake()),
                        growing(new StackPane(
                                new LogRows(model),
                                shownWhen(
                                        model.viewport()
                                                .map(viewport -> viewport.rows().isEmpty()),
                                        Placeholder.of(model.live(), empty)))),
                        withId("log-summary", label(model.summary.text(), "muted", "log-summary")));
    }

    private static Node filterMenu(LogViewModel model) {
        LogFilterViewModel filter = model.filter();
        var stage = new Menu("Stage");
        var source = new Menu("Source");
        var level = new Menu("Level");
        var context = new Menu("Context lines");
        MenuButton menu = withId(
                "log-filter",
                rigid(new MenuButton(
                        "",
                        null,
                        stage,
                        source,
                        level,
                        context,
                        new SeparatorMenuItem(),
                        menuItem("Clear the filters", filter::clear))));
        menu.textProperty().bind(filter.chosen().map(count -> count == 0 ? "Filter" : "Filter  " + count));
        menu.setOnShowing(_ -> {
            level.getItems()
                    .setAll(Stream.of(LogLine.Level.values())
                            .map(each -> choice(
                                    each == LogLine.Level.INFO
                                            ? "Any"
                                            : each == LogLine.Level.WARN ? "Warnings and errors" : "Errors",
                                    filter.level().get() == each,
                                    () -> filter.level().set(each)))
                            .toList());
            context.getItems()
                    .setAll(CONTEXTS.stream()
                            .map(count -> choice(
                                    count == 0 ? "None" : count + " on each side",
                                    filter.context().get().equals(count),
                                    () -> filter.context().set(count)))
                            .toList());
            model.outline(outline -> {
                offer(stage, outline.stageNames(), filter.stage());
                offer(source, outline.sources(), filter.source());
            });
        });
        return menu;
    }

    private static Node jumpMenu(LogViewModel model) {
        MenuButton menu = withId(
                "log-jump", rigid(new MenuButton("Go to", null, menuItem("The beginning", () -> model.jumpTo(1)))));
        menu.setOnShowing(_ -> model.outline(outline -> {
            menu.getItems().remove(1, menu.getItems().size());
            outline.stages().stream()
                    .skip(Math.max(0, outline.stages().size() - MAX_CHOICES))
                    .forEach(start -> menu.getItems().add(menuItem(start.stage(), () -> model.jumpTo(start.line()))));
        }));
        return menu;
    }

    private static void offer(Menu menu, List<String> names, ObjectProperty<@Nullable String> chosen) {
        menu.getItems().setAll(List.of(choice("Any", chosen.get() == null, () -> chosen.set(null))));
        names.stream()
                .limit(MAX_CHOICES)
                .forEach(name -> menu.getItems().add(choice(name, name.equals(chosen.get()), () -> chosen.set(name))));
    }
}
