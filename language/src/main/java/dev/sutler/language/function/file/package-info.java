/** The paths of the files that functions read. */
@NullMarked
package dev.sutler.language.function.file;

import org.jspecify.annotations.NullMarked;
