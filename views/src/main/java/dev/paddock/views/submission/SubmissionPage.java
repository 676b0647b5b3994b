package dev.paddock.views.submission;

import dev.paddock.views.context.Page;

/** The tabs of one submission, in their order. */
public enum SubmissionPage implements Page {
    LOGS,
    STRESS,
    SAFETY,
    PROFILE,
    CONFIGURATION,
    MANIFEST,
    CHAT,
    HISTORY
}
