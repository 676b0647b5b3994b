/** The Endpoints screen. */
@NullMarked
package dev.paddock.views.endpoint;

import org.jspecify.annotations.NullMarked;
