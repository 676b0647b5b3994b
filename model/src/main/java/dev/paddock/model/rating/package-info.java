/** The Bradley-Terry fit on the Elo scale, and what is made from it. */
@NullMarked
package dev.paddock.model.rating;

import org.jspecify.annotations.NullMarked;
