/** Matching text. */
@NullMarked
package dev.sutler.base.text;

import org.jspecify.annotations.NullMarked;
