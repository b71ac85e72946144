/** The SQL store: state, runs, logs and the outbox, with every value encrypted. */
@NullMarked
package dev.sutler.activities.store;

import org.jspecify.annotations.NullMarked;
