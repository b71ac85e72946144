/** The commands that read events, or subscribe to them. */
@NullMarked
package dev.sutler.cli.events;

import org.jspecify.annotations.NullMarked;
