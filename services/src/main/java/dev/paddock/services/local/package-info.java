/** The local target: jobs and servers are child processes, and weights are folders in the workspace. */
@NullMarked
package dev.paddock.services.local;

import org.jspecify.annotations.NullMarked;
