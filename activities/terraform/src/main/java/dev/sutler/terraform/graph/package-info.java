/** Orders a plan's operations. */
@NullMarked
package dev.sutler.terraform.graph;

import org.jspecify.annotations.NullMarked;
