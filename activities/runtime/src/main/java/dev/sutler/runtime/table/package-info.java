/** Keeps states, runs and their documents in the store, one class for each table. */
@NullMarked
package dev.sutler.runtime.table;

import org.jspecify.annotations.NullMarked;
