/** Everything a user can ask for. The window and the command line are two faces of these. */
@NullMarked
package dev.paddock.services.operations;

import org.jspecify.annotations.NullMarked;
