package dev.paddock.views.shell;

import dev.paddock.views.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;

/** The menu bar and the submissions' context menu. */
final class Menus {
    private Menus() {}

    /** It has the shortcuts, which do nothing while a dialog has disabled it. */
    static MenuBar bar(List<Command> commands) {
        var bar = new MenuBar();
        bar.setUseSystemMenuBar(true);
        Stream.of(Command.Group.values())
                .map(group -> group.menu)
                .filter(title -> !title.isEmpty())
                .distinct()
                .forEach(title -> {
                    var menu = new Menu(title);
                    menu.getItems().setAll(items(commands, title, (command, item) -> {
                        item.disableProperty()
                                .bind(bar.disabledProperty()
                                        .flatMap(covered -> command.enabled().map(enabled -> covered || !enabled)));
                        if (!command.keys().isEmpty()) {
                            item.setAccelerator(KeyCombination.keyCombination(command.keys()));
                        }
                    }));
                    bar.getMenus().add(menu);
                });
        return bar;
    }

    /** Those that the selected submissions allow. */
    static List<MenuItem> onSelection(List<Command> commands) {
        return items(
                commands,
                Command.Group.LIFECYCLE.menu,
                (command, item) -> item.visibleProperty().bind(command.enabled()));
    }

    private static List<MenuItem> items(List<Command> commands, String menu, BiConsumer<Command, MenuItem> finish) {
        var items = new ArrayList<MenuItem>();
        Command.Group before = null;
        for (Command command :
                commands.stream().filter(each -> each.group().menu.equals(menu)).toList()) {
            if (before != null && before != command.group()) {
                items.add(new SeparatorMenuItem());
            }
            before = command.group();
            MenuItem item = item(command);
            finish.accept(command, item);
            items.add(item);
        }
        return items;
    }

    private static MenuItem item(Command command) {
        ObservableValue<Boolean> checked = command.checked();
        if (checked == null) {
            return Widgets.menuItem(command.title(), command.action());
        }
        var item = new RadioMenuItem(command.title());
        checked.subscribe(item::setSelected);
        item.setOnAction(_ -> {
            command.action().run();
            item.setSelected(true);
        });
        return item;
    }
}
