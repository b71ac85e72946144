/** A run as a whole: its queue, its plan and its end. */
@NullMarked
package dev.sutler.runtime.run;

import org.jspecify.annotations.NullMarked;
