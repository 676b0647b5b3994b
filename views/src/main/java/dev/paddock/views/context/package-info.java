/** What every view model stands on. View models and all in this package live on the JavaFX thread. */
@NullMarked
package dev.paddock.views.context;

import org.jspecify.annotations.NullMarked;
