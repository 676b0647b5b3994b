/** The deployment manager, which frees the GPUs of models that have not earned them. */
@NullMarked
package dev.paddock.services.policy;

import org.jspecify.annotations.NullMarked;
