/** Lists the subscribers. */
@NullMarked
package dev.sutler.subscribers;

import org.jspecify.annotations.NullMarked;
