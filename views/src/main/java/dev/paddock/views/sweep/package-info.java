/** The Sweeps tab, and the dialog that starts a sweep. */
@NullMarked
package dev.paddock.views.sweep;

import org.jspecify.annotations.NullMarked;
