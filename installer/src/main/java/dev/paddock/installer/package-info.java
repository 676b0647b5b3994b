/** Builds the packages: a linked runtime, the application, and what each system needs around them. */
@NullMarked
package dev.paddock.installer;

import org.jspecify.annotations.NullMarked;
