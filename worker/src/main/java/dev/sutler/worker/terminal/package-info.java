/** A command's view of its user: streams, folder, environment, colour and Ctrl-C. */
@NullMarked
package dev.sutler.worker.terminal;

import org.jspecify.annotations.NullMarked;
