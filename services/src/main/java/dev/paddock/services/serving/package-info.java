/** The workspace's deployed models, as things to talk to. */
@NullMarked
package dev.paddock.services.serving;

import org.jspecify.annotations.NullMarked;
