package dev.paddock.views.shell;

import dev.paddock.styles.Icon;
import java.util.List;

/** The window's screens, in the order of the sidebar and of their shortcuts. */
public enum Screen {
    OVERVIEW("Overview", Icon.OVERVIEW),
    SUBMISSIONS("Submissions", Icon.MODEL),
    LEADERBOARD("Leaderboard", Icon.LEADERBOARD),
    ARENA("Arena", Icon.ARENA),
    LOAD("Load test", Icon.LOAD),
    COMPARE("Compare", Icon.COMPARE),
    CLUSTER("Cluster", Icon.CLUSTER),
    ACTIVITY("Activity", Icon.ACTIVITY),
    SETTINGS("Settings", Icon.SETTINGS);

    final String title;
    final Icon icon;

    Screen(String title, Icon icon) {
        this.title = title;
        this.icon = icon;
    }

    String shortcut() {
        return "Shortcut+" + (List.of(values()).indexOf(this) + 1);
    }
}
