/** The commands that submit, show and act on submissions. */
@NullMarked
package dev.paddock.app.cli.submission;

import org.jspecify.annotations.NullMarked;
