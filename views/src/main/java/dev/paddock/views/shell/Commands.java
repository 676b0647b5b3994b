package dev.paddock.views.shell;

import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.styles.Theme;
import dev.paddock.views.context.Page;
import dev.paddock.views.endpoint.EndpointPage;
import dev.paddock.views.monitoring.ServingNavigation;
import dev.paddock.views.pages.PagesView;
import dev.paddock.views.rating.LeaderboardPage;
import dev.paddock.views.shell.Command.Group;
import dev.paddock.views.submission.ActionsViewModel;
import dev.paddock.views.submission.SubmissionPage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Every command of the window. */
final class Commands {
    /** What only the window itself can do. */
    record Frame(Runnable search, Runnable palette, Runnable shortcuts, Runnable handover, Runnable about) {}

    private final ShellViewModel model;
    private final List<Command> fixed = new ArrayList<>();

    Commands(ShellViewModel model, Frame frame) {
        this.model = model;
        add(Group.NEW, "New submission…", "Shortcut+N", model::newSubmission);
        add(Group.NEW, "New endpoint…", "", model::newEndpoint);
        add(Group.PALETTE_ONLY, "Serve endpoints on this computer", "", () -> {
            model.goTo(Screen.ENDPOINTS);
            model.endpoints.get().model().servingHere.set(true);
        });
        add(Group.NEW, "Add a cluster…", "", model::addCluster);
        add(Group.WATCH, "Watch a namespace…", "", model.monitoring.watches::watchNamespace);
        add(Group.WATCH, "Watch a URL…", "", model.monitoring.watches::watchUrl);
        add(Group.IMPORT, "Import pages from files…", "Shortcut+O", model.pages::chooseFiles);
        add(Group.IMPORT, "Import pages from a folder…", "", model.pages::chooseFolder);
        add(Group.IMPORT, "Paste a page", "Shortcut+Shift+V", () -> PagesView.paste(model.pages));
        add(Group.HANDOVER, "Hand over…", "Shortcut+Shift+H", frame.handover());
        add(Group.CLOSE, "Close", "Shortcut+Q", model::requestClose);
        addSubmissionCommands();
        addPlaces();
        add(Group.INCIDENT, "Search here", "Shortcut+F", frame.search());
        add(Group.INCIDENT, "Search all logs", "Shortcut+Shift+F", () -> model.goTo(Screen.LOG_SEARCH));
        add(Group.INCIDENT, "Show the worst alert's log", "Shortcut+L", model.overview::openWorstLog);
        add(Group.INCIDENT, "Roll back the latest rollout…", "Shortcut+B", model::rollBack);
        addTheme("follow the system", null);
        addTheme("light", Theme.LIGHT);
        addTheme("dark", Theme.DARK);
        add(Group.HELP, "Find a command or a submission…", "Shortcut+K", frame.palette());
        add(Group.HELP, "Keyboard shortcuts", "F1", frame.shortcuts());
        add(Group.HELP, "Manual", "", model::openManual);
        add(Group.ABOUT, "Open the sample workspace", "", model::openSample);
        add(Group.ABOUT, "About Paddock", "", frame.about());
    }

    /** With one for each target that there is now. */
    List<Command> all() {
        return Stream.concat(
                        fixed.stream(),
                        Stream.concat(Stream.of(""), model.targets.names().getValue().stream())
                                .map(name -> new Command(
                                        Group.PALETTE_ONLY,
                                        name.isEmpty() ? "Show all targets" : "Show only the target " + name,
                                        "",
                                        () -> model.targets.narrowTo(name))))
                .toList();
    }

    private void addSubmissionCommands() {
        ActionsViewModel actions = model.actions;
        ObservableValue<Boolean> any = model.detail.states().map(states -> !states.isEmpty());
        onSelection(Group.VERSIONS, "Resubmit…", "Shortcut+R", actions.canResubmit(), actions::resubmit);
        onSelection(Group.VERSIONS, "Sweep…", "", actions.canResubmit(), model::sweepSelected);
        onSelection(Group.ANNOTATE, "Add a note…", "", any, model.annotations::note);
        onSelection(Group.ANNOTATE, "Tags…", "", any, model.annotations::tag);
        onSelection(Group.LIFECYCLE, "Scale…", "", actions.canScale(), actions::scale);
        for (Action action : Action.values()) {
            onSelection(
                    Group.LIFECYCLE, action.title() + "…", "", actions.allows(action), () -> actions.perform(action));
        }
        onSelection(
                Group.MEASURE,
                "Load test…",
                "",
                actions.endpoint().map(_ -> true).orElse(false),
                model::loadTestSelected);
        onSelection(Group.MEASURE, "Compare", "", any, model::compareSelected);
        onSelection(
                Group.MEASURE,
                "Battle in the Arena",
                "",
                model.detail
                        .states()
                        .map(states ->
                                states.stream().filter(SubmissionState::serving).count() > 1),
                model::battleSelected);
        onSelection(
                Group.EXPORT, "Export stress requests…", "Shortcut+E", any, () -> model.exports.exportStress(false));
        onSelection(Group.EXPORT, "Save the incident bundle…", "", actions.canResubmit(), model.exports::saveBundle);
    }

    private void addPlaces() {
        for (Screen.Section section : Screen.Section.values()) {
            List<Screen> screens = section.screens();
            add(Group.SCREENS, section.title, section.shortcut(), () -> model.goTo(screens.getFirst()));
            screens.stream()
                    .filter(screen -> !screen.title.equals(section.title))
                    .forEach(screen ->
                            add(Group.PALETTE_ONLY, section.title + ": " + screen.title, "", () -> model.goTo(screen)));
        }
        addTabs("Submission", Screen.SUBMISSIONS, SubmissionPage.values(), model.detail.page::set);
        addTabs("Deployment", Screen.SERVING, ServingNavigation.DeploymentPage.values(), model.monitoring::show);
        addTabs(
                "Endpoint",
                Screen.ENDPOINTS,
                EndpointPage.values(),
                page -> model.endpoints.get().model().page.set(page));
        addTabs("Leaderboard", Screen.LEADERBOARD, LeaderboardPage.values(), model.leaderboardPage::set);
        addTabs("Settings", Screen.SETTINGS, SettingsPage.values(), model.settingsPage::set);
    }

    private <P extends Page> void addTabs(String owner, Screen screen, P[] pages, Consumer<P> show) {
        for (P page : pages) {
            add(Group.PALETTE_ONLY, owner + ": " + page.title(), "", () -> {
                model.goTo(screen);
                show.accept(page);
            });
        }
    }

    private void addTheme(String title, @Nullable Theme theme) {
        fixed.add(new Command(
                Group.THEME,
                "Theme: " + title,
                "",
                new SimpleBooleanProperty(true),
                Bindings.createBooleanBinding(() -> model.chosenTheme.get() == theme, model.chosenTheme),
                () -> model.chosenTheme.set(theme)));
    }

    private void add(Group group, String title, String keys, Runnable action) {
        fixed.add(new Command(group, title, keys, action));
    }

    /** Only while the selection can be seen, so that nothing is done to a submission that the user is not looking at. */
    private void onSelection(
            Group group, String title, String keys, ObservableValue<Boolean> allowed, Runnable action) {
        fixed.add(new Command(
                group,
                title,
                keys,
                model.screen.flatMap(screen -> allowed.map(is -> is && screen == Screen.SUBMISSIONS)),
                null,
                action));
    }
}
