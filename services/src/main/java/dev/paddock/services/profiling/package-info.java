/** Measures a profile, against a submission or any server. */
@NullMarked
package dev.paddock.services.profiling;

import org.jspecify.annotations.NullMarked;
