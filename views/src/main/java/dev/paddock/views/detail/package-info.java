/** The selected submission: its actions, its stages and its tabs. */
@NullMarked
package dev.paddock.views.detail;

import org.jspecify.annotations.NullMarked;
