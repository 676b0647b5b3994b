/** Draws the model's charts, and saves them as pictures. */
@NullMarked
package dev.paddock.views.chart;

import org.jspecify.annotations.NullMarked;
