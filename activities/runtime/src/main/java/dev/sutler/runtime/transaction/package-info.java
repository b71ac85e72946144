/** Changes to a stack, each committed together with its events. */
@NullMarked
package dev.sutler.runtime.transaction;

import org.jspecify.annotations.NullMarked;
