/** Reads provisioner and connection blocks, checks them, and evaluates them into steps. */
@NullMarked
package dev.sutler.terraform.step;

import org.jspecify.annotations.NullMarked;
