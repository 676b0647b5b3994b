/** The Overview screen: what needs a person, and what is under way. */
@NullMarked
package dev.paddock.views.overview;

import org.jspecify.annotations.NullMarked;
