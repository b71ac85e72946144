/** The engine as Temporal sees it: activities, their failures, and the watch over open runs. */
@NullMarked
package dev.sutler.activities.temporal;

import org.jspecify.annotations.NullMarked;
