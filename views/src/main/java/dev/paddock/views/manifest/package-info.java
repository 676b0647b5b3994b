/** The Manifest tab. */
@NullMarked
package dev.paddock.views.manifest;

import org.jspecify.annotations.NullMarked;
