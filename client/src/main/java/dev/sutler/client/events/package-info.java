/** Follows Sutler's events as a Kafka consumer group, starting from {@link Subscription}. */
@NullMarked
package dev.sutler.client.events;

import org.jspecify.annotations.NullMarked;
