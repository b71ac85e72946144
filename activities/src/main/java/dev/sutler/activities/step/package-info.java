/** A step with every expression evaluated: what the planner hands to the provisioners. */
@NullMarked
package dev.sutler.activities.step;

import org.jspecify.annotations.NullMarked;
