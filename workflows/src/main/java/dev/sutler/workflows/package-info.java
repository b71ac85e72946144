/** The Temporal workflows and the activity interfaces that they call. */
@NullMarked
package dev.sutler.workflows;

import org.jspecify.annotations.NullMarked;
