/** Evaluates expressions against a scope of names and a table of functions. */
@NullMarked
package dev.sutler.language.eval;

import org.jspecify.annotations.NullMarked;
