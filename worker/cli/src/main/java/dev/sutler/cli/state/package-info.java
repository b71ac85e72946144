/** The commands that read and edit a state. */
@NullMarked
package dev.sutler.cli.state;

import org.jspecify.annotations.NullMarked;
