/** Backs a store up, reads a backup, and moves a store to a new key. */
@NullMarked
package dev.sutler.store.backup;

import org.jspecify.annotations.NullMarked;
