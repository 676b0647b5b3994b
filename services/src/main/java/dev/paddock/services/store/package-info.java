/** The database. All access is a short transaction through Store; each table has a class. */
@NullMarked
package dev.paddock.services.store;

import org.jspecify.annotations.NullMarked;
