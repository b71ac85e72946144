/** Warns of provisioners that are valid but likely to disappoint, from their text alone. */
@NullMarked
package dev.sutler.activities.advice;

import org.jspecify.annotations.NullMarked;
