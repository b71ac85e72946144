/** The blocks of a module, as records. */
@NullMarked
package dev.sutler.language.block;

import org.jspecify.annotations.NullMarked;
