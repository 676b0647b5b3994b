/** What holds GPUs: its record, its health and its size. */
@NullMarked
package dev.paddock.model.deployment;

import org.jspecify.annotations.NullMarked;
