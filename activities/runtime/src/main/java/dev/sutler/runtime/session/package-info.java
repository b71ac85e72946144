/**
 * What a worker keeps in memory for a run that it has taken on. All of it can be rebuilt from the
 * store.
 */
@NullMarked
package dev.sutler.runtime.session;

import org.jspecify.annotations.NullMarked;
