/** Posts each event to an address, signed as Standard Webhooks prescribes. */
@NullMarked
package dev.sutler.subscribers.webhook;

import org.jspecify.annotations.NullMarked;
