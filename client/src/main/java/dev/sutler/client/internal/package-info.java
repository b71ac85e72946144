/** Kafka plumbing that Sutler's own modules share. Other programs should not import it. */
@NullMarked
package dev.sutler.client.internal;

import org.jspecify.annotations.NullMarked;
