/** The Settings screen, where targets are added, tested and changed. */
@NullMarked
package dev.paddock.views.settings;

import org.jspecify.annotations.NullMarked;
