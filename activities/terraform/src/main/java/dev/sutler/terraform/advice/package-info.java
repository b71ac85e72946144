/** Warns of provisioners that are valid but likely to disappoint, from their text alone. */
@NullMarked
package dev.sutler.terraform.advice;

import org.jspecify.annotations.NullMarked;
