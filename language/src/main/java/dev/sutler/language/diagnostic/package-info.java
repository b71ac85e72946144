/** Problems in a configuration: where they are, what caused them and how they are shown. */
@NullMarked
package dev.sutler.language.diagnostic;

import org.jspecify.annotations.NullMarked;
