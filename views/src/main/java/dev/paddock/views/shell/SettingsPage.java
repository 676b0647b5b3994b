package dev.paddock.views.shell;

import dev.paddock.views.context.Page;

/** The tabs of the Settings screen, in their order. */
enum SettingsPage implements Page {
    TARGETS,
    JUDGES_AND_REWARD,
    DEPLOYMENT_MANAGER,
    WORKSPACE
}
