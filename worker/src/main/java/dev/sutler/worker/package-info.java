/** The executable: command line, worker and local stack. */
@NullMarked
package dev.sutler.worker;

import org.jspecify.annotations.NullMarked;
