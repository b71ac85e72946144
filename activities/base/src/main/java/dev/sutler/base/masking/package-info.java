/** Hides secrets in text, and makes a program's output safe to show. */
@NullMarked
package dev.sutler.base.masking;

import org.jspecify.annotations.NullMarked;
