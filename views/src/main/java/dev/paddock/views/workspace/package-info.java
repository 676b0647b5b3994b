/** The Workspace tab of Settings: settings.yaml, and the retention of logs. */
@NullMarked
package dev.paddock.views.workspace;

import org.jspecify.annotations.NullMarked;
