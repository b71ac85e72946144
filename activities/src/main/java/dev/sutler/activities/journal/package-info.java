/** Writes a change to state together with its event and its line in the log. */
@NullMarked
package dev.sutler.activities.journal;

import org.jspecify.annotations.NullMarked;
