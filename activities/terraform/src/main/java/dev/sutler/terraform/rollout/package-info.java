/** What a configuration says of rollouts: their settings, and what their blocks read. */
@NullMarked
package dev.sutler.terraform.rollout;

import org.jspecify.annotations.NullMarked;
