/** Reads the arguments and nested blocks of one body. */
@NullMarked
package dev.sutler.language.body;

import org.jspecify.annotations.NullMarked;
