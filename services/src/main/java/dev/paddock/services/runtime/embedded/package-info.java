/** The model server that ships with Paddock. It runs in a process of its own. */
@NullMarked
package dev.paddock.services.runtime.embedded;

import org.jspecify.annotations.NullMarked;
