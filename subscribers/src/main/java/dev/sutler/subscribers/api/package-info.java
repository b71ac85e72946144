/** What a subscriber implements, and what it is given. */
@NullMarked
package dev.sutler.subscribers.api;

import org.jspecify.annotations.NullMarked;
