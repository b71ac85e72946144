/** The executable: reads a command line, and runs its command. */
@NullMarked
package dev.sutler.cli;

import org.jspecify.annotations.NullMarked;
