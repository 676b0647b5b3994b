/** Connections, migrations, locks and the feed. It holds no feature's SQL. */
@NullMarked
package dev.paddock.services.db;

import org.jspecify.annotations.NullMarked;
