/** Who may act on a stack that was applied from somebody's folder. */
@NullMarked
package dev.sutler.runtime.access;

import org.jspecify.annotations.NullMarked;
