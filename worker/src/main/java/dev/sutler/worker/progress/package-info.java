/** What a run's log comes to, as a table for people and as JSON messages for scripts. */
@NullMarked
package dev.sutler.worker.progress;

import org.jspecify.annotations.NullMarked;
