/** Streams runs' logs to many followers, with no thread and no store poll for each. */
@NullMarked
package dev.sutler.server.api.log;

import org.jspecify.annotations.NullMarked;
