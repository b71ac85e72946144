/** The two ways in which work fails: for now, or for good. */
@NullMarked
package dev.sutler.base.failure;

import org.jspecify.annotations.NullMarked;
