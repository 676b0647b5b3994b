package dev.paddock.views.shell;

import dev.paddock.styles.Icon;
import java.util.List;
import java.util.stream.Stream;

/** What the window can show, in order. The sidebar has an entry for each section, whose members are its tabs. */
public enum Screen {
    OVERVIEW("Overview", Section.OVERVIEW),
    SUBMISSIONS("Submissions", Section.SUBMISSIONS),
    SERVING("Deployments", Section.SERVING),
    ALERTS("Alerts", Section.SERVING),
    COST("Cost", Section.SERVING),
    ENDPOINTS("Endpoints", Section.ENDPOINTS),
    LEADERBOARD("Ratings", Section.LEADERBOARD),
    ARENA("Arena", Section.LEADERBOARD),
    LOAD("Load test", Section.BENCHMARKS),
    COMPARE("Compare", Section.BENCHMARKS),
    SWEEPS("Sweeps", Section.BENCHMARKS),
    CLUSTER("Cluster", Section.CLUSTER),
    ACTIVITY("Activity", Section.ACTIVITY),
    LOG_SEARCH("Log search", Section.ACTIVITY),
    SETTINGS("Settings", Section.SETTINGS);

    final String title;
    final Section section;

    Screen(String title, Section section) {
        this.title = title;
        this.section = section;
    }

    /** In the order of the sidebar and of their shortcuts. */
    enum Section {
        OVERVIEW("Overview", Icon.OVERVIEW),
        SUBMISSIONS("Submissions", Icon.MODEL),
        SERVING("Serving", Icon.SERVING),
        ENDPOINTS("Endpoints", Icon.ENDPOINT),
        LEADERBOARD("Leaderboard", Icon.LEADERBOARD),
        BENCHMARKS("Benchmarks", Icon.LOAD),
        CLUSTER("Cluster", Icon.CLUSTER),
        ACTIVITY("Activity", Icon.ACTIVITY),
        SETTINGS("Settings", Icon.SETTINGS);

        final String title;
        final Icon icon;

        Section(String title, Icon icon) {
            this.title = title;
            this.icon = icon;
        }

        List<Screen> screens() {
            return Stream.of(Screen.values())
                    .filter(screen -> screen.section == this)
                    .toList();
        }

        String shortcut() {
            return "Shortcut+" + (List.of(values()).indexOf(this) + 1);
        }
    }
}
