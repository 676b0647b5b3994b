/** Joins the features. Each has a package below this one, with its tables, operations, stages and exports. */
@NullMarked
package dev.paddock.services;

import org.jspecify.annotations.NullMarked;
