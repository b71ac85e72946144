/** The built-in functions, one file for each family. */
@NullMarked
package dev.sutler.language.function;

import org.jspecify.annotations.NullMarked;
