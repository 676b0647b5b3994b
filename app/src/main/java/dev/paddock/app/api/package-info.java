/** The HTTP API: a third face of the operations, described by docs/openapi.yaml. */
@NullMarked
package dev.paddock.app.api;

import org.jspecify.annotations.NullMarked;
