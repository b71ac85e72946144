/** Checks a configuration, and works out what a run has to do and in which order. */
@NullMarked
package dev.sutler.activities.plan;

import org.jspecify.annotations.NullMarked;
