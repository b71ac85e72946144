/** The tables that the store itself needs: leases, and events on their way to Kafka. */
@NullMarked
package dev.sutler.store.table;

import org.jspecify.annotations.NullMarked;
