/** The command for the conversations that judges use. */
@NullMarked
package dev.paddock.app.cli.conversation;

import org.jspecify.annotations.NullMarked;
