/** The commands that start, steer and list runs. */
@NullMarked
package dev.sutler.cli.run;

import org.jspecify.annotations.NullMarked;
