/** Charts as data, and their layout, which the window and the HTML report share. */
@NullMarked
package dev.paddock.model.chart;

import org.jspecify.annotations.NullMarked;
