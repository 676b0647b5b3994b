/** The job that prepares weights on this computer. It runs in a process of its own. */
@NullMarked
package dev.paddock.services.targets.local.upload;

import org.jspecify.annotations.NullMarked;
