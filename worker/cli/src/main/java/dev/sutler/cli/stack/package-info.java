/** The commands that list and delete stacks. */
@NullMarked
package dev.sutler.cli.stack;

import org.jspecify.annotations.NullMarked;
