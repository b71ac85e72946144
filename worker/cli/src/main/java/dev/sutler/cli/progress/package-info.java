/** What a run's log comes to, as a table for people and as JSON messages for scripts. */
@NullMarked
package dev.sutler.cli.progress;

import org.jspecify.annotations.NullMarked;
