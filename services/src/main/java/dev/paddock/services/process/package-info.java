/** Processes on this computer that outlive the Paddock that started them. */
@NullMarked
package dev.paddock.services.process;

import org.jspecify.annotations.NullMarked;
