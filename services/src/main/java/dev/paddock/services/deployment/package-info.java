/** Starts and scales servers, within their target's GPU cap. */
@NullMarked
package dev.paddock.services.deployment;

import org.jspecify.annotations.NullMarked;
