/** The local stack: the Temporal server, Kafka broker and worker that the CLI runs on loopback. */
@NullMarked
package dev.sutler.server.local;

import org.jspecify.annotations.NullMarked;
