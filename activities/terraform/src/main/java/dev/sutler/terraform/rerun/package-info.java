/** What goes into a step, hashed, so that a plan can tell whether it has to run again. */
@NullMarked
package dev.sutler.terraform.rerun;

import org.jspecify.annotations.NullMarked;
