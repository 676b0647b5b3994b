/** The folder that holds settings, the database and local weights. */
@NullMarked
package dev.paddock.services.workspace;

import org.jspecify.annotations.NullMarked;
