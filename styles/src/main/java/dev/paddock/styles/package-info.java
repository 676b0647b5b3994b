/** Themes, fonts, icons and tones. Every colour lives in this module. */
@NullMarked
package dev.paddock.styles;

import org.jspecify.annotations.NullMarked;
