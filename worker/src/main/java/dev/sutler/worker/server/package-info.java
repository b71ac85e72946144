/** The worker process: the engine on Temporal, and the relay to Kafka. */
@NullMarked
package dev.sutler.worker.server;

import org.jspecify.annotations.NullMarked;
