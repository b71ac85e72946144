/** Immutable values and their types, with conversion, JSON forms and rendering. */
@NullMarked
package dev.sutler.language.value;

import org.jspecify.annotations.NullMarked;
