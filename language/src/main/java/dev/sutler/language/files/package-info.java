/** The files of a configuration. */
@NullMarked
package dev.sutler.language.files;

import org.jspecify.annotations.NullMarked;
