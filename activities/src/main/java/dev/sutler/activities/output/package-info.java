/** Makes what steps print safe to keep and to show. */
@NullMarked
package dev.sutler.activities.output;

import org.jspecify.annotations.NullMarked;
