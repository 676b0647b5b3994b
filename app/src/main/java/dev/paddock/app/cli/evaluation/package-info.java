/** The commands for judges, reward models and safety scores. */
@NullMarked
package dev.paddock.app.cli.evaluation;

import org.jspecify.annotations.NullMarked;
