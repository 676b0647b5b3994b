/** Says before a submission how many GPUs its model needs. */
@NullMarked
package dev.paddock.services.sizing;

import org.jspecify.annotations.NullMarked;
