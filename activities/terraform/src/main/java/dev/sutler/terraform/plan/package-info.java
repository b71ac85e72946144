/** What a run will do: its changes, its operations and their order. */
@NullMarked
package dev.sutler.terraform.plan;

import org.jspecify.annotations.NullMarked;
