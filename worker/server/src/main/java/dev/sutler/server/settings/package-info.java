/** What a Sutler process is told by its settings file and its environment. */
@NullMarked
package dev.sutler.server.settings;

import org.jspecify.annotations.NullMarked;
