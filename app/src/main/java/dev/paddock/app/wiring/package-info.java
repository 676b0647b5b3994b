/** Where the parts are made and joined, by constructor. */
@NullMarked
package dev.paddock.app.wiring;

import org.jspecify.annotations.NullMarked;
