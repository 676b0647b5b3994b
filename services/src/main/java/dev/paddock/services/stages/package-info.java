/** The stages. Each knows its target only through the ports. */
@NullMarked
package dev.paddock.services.stages;

import org.jspecify.annotations.NullMarked;
