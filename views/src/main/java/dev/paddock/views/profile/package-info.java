/** The Profile tab. */
@NullMarked
package dev.paddock.views.profile;

import org.jspecify.annotations.NullMarked;
