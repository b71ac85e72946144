/** Carries committed events from the store to Kafka. */
@NullMarked
package dev.sutler.runtime.relay;

import org.jspecify.annotations.NullMarked;
