/** A configuration's files read into a model, its variables' values, and the schemas of blocks. */
@NullMarked
package dev.sutler.language.config;

import org.jspecify.annotations.NullMarked;
