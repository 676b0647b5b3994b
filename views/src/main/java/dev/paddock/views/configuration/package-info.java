/** What a submission was given, and what it resolved to. */
@NullMarked
package dev.paddock.views.configuration;

import org.jspecify.annotations.NullMarked;
