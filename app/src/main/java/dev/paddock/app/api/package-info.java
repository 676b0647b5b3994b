/** The HTTP API: a third face of the services, described by docs/openapi.yaml. */
@NullMarked
package dev.paddock.app.api;

import org.jspecify.annotations.NullMarked;
