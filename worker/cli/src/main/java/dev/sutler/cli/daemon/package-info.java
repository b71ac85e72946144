/**
 * Runs commands inside the local worker, whose classes are loaded and warm, so that the user's own
 * process has next to nothing to start.
 */
@NullMarked
package dev.sutler.cli.daemon;

import org.jspecify.annotations.NullMarked;
