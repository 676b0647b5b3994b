/** The Settings page for the deployment manager. */
@NullMarked
package dev.paddock.views.policy;

import org.jspecify.annotations.NullMarked;
