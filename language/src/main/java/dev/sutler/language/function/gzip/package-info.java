/** Gives the bytes that Go's gzip gives. */
@NullMarked
package dev.sutler.language.function.gzip;

import org.jspecify.annotations.NullMarked;
