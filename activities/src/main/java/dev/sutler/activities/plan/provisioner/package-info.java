/** Reads provisioner and connection blocks, checks them, and evaluates them into steps. */
@NullMarked
package dev.sutler.activities.plan.provisioner;

import org.jspecify.annotations.NullMarked;
