/** The records that the tables hold. */
@NullMarked
package dev.sutler.runtime.document;

import org.jspecify.annotations.NullMarked;
