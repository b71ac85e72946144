/** Brings a store to this version's format. */
@NullMarked
package dev.sutler.store.migration;

import org.jspecify.annotations.NullMarked;
