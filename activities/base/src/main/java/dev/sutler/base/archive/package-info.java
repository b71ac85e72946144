/** Unpacks archives. */
@NullMarked
package dev.sutler.base.archive;

import org.jspecify.annotations.NullMarked;
