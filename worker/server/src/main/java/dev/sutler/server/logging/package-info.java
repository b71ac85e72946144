/** Where log lines go: nowhere for a command, and to the output for a server. */
@NullMarked
package dev.sutler.server.logging;

import org.jspecify.annotations.NullMarked;
