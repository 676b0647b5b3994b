/** What is written out about a submission: its JSON, its page and its incident bundle. */
@NullMarked
package dev.paddock.services.reports;

import org.jspecify.annotations.NullMarked;
