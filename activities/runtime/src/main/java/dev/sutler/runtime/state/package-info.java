/** How a state is changed outside a run: moves, pushes, and their announcement. */
@NullMarked
package dev.sutler.runtime.state;

import org.jspecify.annotations.NullMarked;
