/** The deployment manager's rules: who keeps a GPU. */
@NullMarked
package dev.paddock.model.policy;

import org.jspecify.annotations.NullMarked;
