package dev.paddock.views.shell;

/** The tabs of the Settings screen, in their order. */
enum SettingsPage {
    TARGETS("Targets"),
    EVALUATORS("Judges and reward"),
    POLICY("Deployment manager"),
    WORKSPACE("Workspace");

    final String title;

    SettingsPage(String title) {
        this.title = title;
    }
}
