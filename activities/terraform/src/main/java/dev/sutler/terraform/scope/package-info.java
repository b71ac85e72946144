/** Evaluates a validated configuration over the objects that a plan or an apply has so far. */
@NullMarked
package dev.sutler.terraform.scope;

import org.jspecify.annotations.NullMarked;
