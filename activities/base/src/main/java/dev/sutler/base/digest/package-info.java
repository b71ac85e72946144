/** SHA-256 of values and files. */
@NullMarked
package dev.sutler.base.digest;

import org.jspecify.annotations.NullMarked;
