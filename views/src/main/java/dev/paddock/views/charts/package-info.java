/** Charts in the window, and saving them as pictures. */
@NullMarked
package dev.paddock.views.charts;

import org.jspecify.annotations.NullMarked;
