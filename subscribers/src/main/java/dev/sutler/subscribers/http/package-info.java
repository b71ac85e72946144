/** Posts to a subscriber's address until it answers, and keeps what it will never take. */
@NullMarked
package dev.sutler.subscribers.http;

import org.jspecify.annotations.NullMarked;
