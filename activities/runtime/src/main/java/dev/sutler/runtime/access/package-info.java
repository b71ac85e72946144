/** Who may act on a folder stack, and who may approve a run, whichever way they come. */
@NullMarked
package dev.sutler.runtime.access;

import org.jspecify.annotations.NullMarked;
