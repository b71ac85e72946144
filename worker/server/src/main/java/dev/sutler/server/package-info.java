/** A running worker. */
@NullMarked
package dev.sutler.server;

import org.jspecify.annotations.NullMarked;
