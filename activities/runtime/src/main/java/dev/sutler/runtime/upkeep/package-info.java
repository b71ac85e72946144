/** Prunes a store, and restores it from a backup. */
@NullMarked
package dev.sutler.runtime.upkeep;

import org.jspecify.annotations.NullMarked;
