/** What callers give to an attempt of a step, and what they get back. */
@NullMarked
package dev.sutler.provisioner.attempt;

import org.jspecify.annotations.NullMarked;
