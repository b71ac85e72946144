/** Carries committed events from the store to Kafka. */
@NullMarked
package dev.sutler.activities.outbox;

import org.jspecify.annotations.NullMarked;
