/** A command's view of its user: streams, folder, environment, colour and Ctrl-C. */
@NullMarked
package dev.sutler.cli.terminal;

import org.jspecify.annotations.NullMarked;
