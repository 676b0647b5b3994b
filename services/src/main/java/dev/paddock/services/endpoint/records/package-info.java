/** The tables of endpoints. They have a package of their own because a submission's removal must consult them, and endpoints build on submissions. */
@NullMarked
package dev.paddock.services.endpoint.records;

import org.jspecify.annotations.NullMarked;
