/** Reads rows from CSV, JSON and JSON Lines files as people save them. */
@NullMarked
package dev.paddock.services.io.records;

import org.jspecify.annotations.NullMarked;
