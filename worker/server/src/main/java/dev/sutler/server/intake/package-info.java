/** Takes commands from Kafka, and sets aside those that cannot be used. */
@NullMarked
package dev.sutler.server.intake;

import org.jspecify.annotations.NullMarked;
