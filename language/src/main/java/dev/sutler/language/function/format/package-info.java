/** Writes values as text: format's verbs, dates and HCL. */
@NullMarked
package dev.sutler.language.function.format;

import org.jspecify.annotations.NullMarked;
