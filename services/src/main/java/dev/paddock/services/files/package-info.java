/** Reading what people save, and writing without leaving half a file. */
@NullMarked
package dev.paddock.services.files;

import org.jspecify.annotations.NullMarked;
