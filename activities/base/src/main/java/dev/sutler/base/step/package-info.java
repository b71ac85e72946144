/** A provisioner with its arguments evaluated, which the planner makes and the provisioners run. */
@NullMarked
package dev.sutler.base.step;

import org.jspecify.annotations.NullMarked;
