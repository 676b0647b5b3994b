package dev.paddock.views.shell;

import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.styles.Theme;
import dev.paddock.views.pages.PagesView;
import dev.paddock.views.submission.ActionsViewModel;
import dev.paddock.views.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;

/** Every command of the window, and their menus. */
final class Commands {
    private final List<Command> all = new ArrayList<>();

    Commands(ShellViewModel model, Runnable filter, Runnable palette, Runnable shortcuts) {
        add(Command.Group.FILE, "New submission…", "Shortcut+N", model::newSubmission);
        add(Command.Group.FILE, "New endpoint…", "", model::newEndpoint);
        add(Command.Group.FILE, "Add a cluster…", "", model::addCluster);
        add(Command.Group.FILE, "Watch a namespace…", "", model.monitoring.watches::watchNamespace);
        add(Command.Group.FILE, "Watch a URL…", "", model.monitoring.watches::watchUrl);
        add(Command.Group.FILE, "Import pages from files…", "Shortcut+O", model.pages::chooseFiles);
        add(Command.Group.FILE, "Import pages from a folder…", "", model.pages::chooseFolder);
        add(Command.Group.FILE, "Paste a page", "Shortcut+Shift+V", () -> PagesView.paste(model.pages));
        add(Command.Group.FILE, "Close", "Shortcut+Q", model::requestClose);

        ActionsViewModel actions = model.actions;
        ObservableValue<Boolean> any = model.detail.states().map(states -> !states.isEmpty());
        onSelection(model, "Resubmit…", "Shortcut+R", actions.canResubmit(), actions::resubmit);
        onSelection(model, "Sweep…", "", actions.canResubmit(), model::sweepSelected);
        onSelection(
                model,
                "Battle in the Arena",
                "",
                model.detail
                        .states()
                        .map(states ->
                                states.stream().filter(SubmissionState::serving).count() > 1),
                model::battleSelected);
        for (Action action : Action.values()) {
            onSelection(
                    model,
                    action.title() + (action.stops() ? "…" : ""),
                    "",
                    actions.allows(action),
                    () -> actions.perform(action));
        }
        onSelection(model, "Scale…", "", actions.canScale(), actions::scale);
        onSelection(model, "Load test…", "", actions.endpoint().map(_ -> true).orElse(false), model::loadTestSelected);
        onSelection(model, "Compare", "", any, model::compareSelected);
        onSelection(model, "Export stress requests…", "Shortcut+E", any, () -> model.exports.exportStress(false));
        onSelection(model, "Save the incident bundle…", "", actions.canResubmit(), model.exports::saveBundle);

        for (Screen screen : Screen.values()) {
            boolean first = screen == screen.section.screens().getFirst();
            add(
                    Command.Group.VIEW,
                    first ? screen.section.title : screen.title,
                    first ? screen.section.shortcut() : "",
                    () -> model.screen.set(screen));
        }
        add(Command.Group.VIEW, "Filter this screen", "Shortcut+F", filter);
        add(Command.Group.VIEW, "Theme: follow the system", "", () -> model.chosenTheme.set(null));
        add(Command.Group.VIEW, "Theme: light", "", () -> model.chosenTheme.set(Theme.LIGHT));
        add(Command.Group.VIEW, "Theme: dark", "", () -> model.chosenTheme.set(Theme.DARK));

        add(Command.Group.HELP, "Find a command or a submission…", "Shortcut+K", palette);
        add(Command.Group.HELP, "Keyboard shortcuts", "F1", shortcuts);
        add(Command.Group.HELP, "Open the sample workspace", "", model::openSample);
    }

    static String keys(Command command) {
        return command.keys().isEmpty()
                ? ""
                : KeyCombination.keyCombination(command.keys()).getDisplayText();
    }

    List<Command> all() {
        return all;
    }

    /** It has the shortcuts, which do nothing while a dialog has disabled it. */
    MenuBar menuBar() {
        var bar = new MenuBar();
        bar.setUseSystemMenuBar(true);
        for (Command.Group group : Command.Group.values()) {
            var menu = new Menu(group.title);
            for (Command command : in(group)) {
                MenuItem item = item(command);
                item.disableProperty()
                        .bind(bar.disabledProperty()
                                .flatMap(covered -> command.enabled().map(enabled -> covered || !enabled)));
                if (!command.keys().isEmpty()) {
                    item.setAccelerator(KeyCombination.keyCombination(command.keys()));
                }
                menu.getItems().add(item);
            }
            bar.getMenus().add(menu);
        }
        return bar;
    }

    /** Those that the selected submissions allow. */
    List<MenuItem> contextItems() {
        return in(Command.Group.SUBMISSION).stream()
                .map(command -> {
                    MenuItem item = item(command);
                    item.visibleProperty().bind(command.enabled());
                    return item;
                })
                .toList();
    }

    private static MenuItem item(Command command) {
        return Widgets.menuItem(command.title(), command.action());
    }

    private List<Command> in(Command.Group group) {
        return all.stream().filter(command -> command.group() == group).toList();
    }

    private void add(Command.Group group, String title, String keys, Runnable action) {
        all.add(new Command(group, title, keys, action));
    }

    /** Only while the selection can be seen, so that nothing is done to a submission that the user is not looking at. */
    private void onSelection(
            ShellViewModel model, String title, String keys, ObservableValue<Boolean> allowed, Runnable action) {
        all.add(new Command(
                Command.Group.SUBMISSION,
                title,
                keys,
                model.screen.flatMap(screen -> allowed.map(is -> is && screen == Screen.SUBMISSIONS)),
                action));
    }
}
