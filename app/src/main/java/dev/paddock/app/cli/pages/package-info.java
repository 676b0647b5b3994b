/** The commands for imported submission pages. */
@NullMarked
package dev.paddock.app.cli.pages;

import org.jspecify.annotations.NullMarked;
