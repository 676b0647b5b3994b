/** The commands for load tests, profiles and comparisons. */
@NullMarked
package dev.paddock.app.cli.load;

import org.jspecify.annotations.NullMarked;
