/** Compares a configuration with a state. */
@NullMarked
package dev.sutler.terraform.planner;

import org.jspecify.annotations.NullMarked;
