/** Files of records, read one record at a time: CSV, TSV, JSON and JSON Lines. */
@NullMarked
package dev.paddock.services.records;

import org.jspecify.annotations.NullMarked;
