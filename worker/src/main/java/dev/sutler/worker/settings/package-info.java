/** What a Sutler process reads from its environment: its home folder and its servers. */
@NullMarked
package dev.sutler.worker.settings;

import org.jspecify.annotations.NullMarked;
