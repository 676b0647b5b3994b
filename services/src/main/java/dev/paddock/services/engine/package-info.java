/** Claims queued runs and drives them through their stages. */
@NullMarked
package dev.paddock.services.engine;

import org.jspecify.annotations.NullMarked;
