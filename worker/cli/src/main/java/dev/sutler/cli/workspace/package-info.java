/** The workspace commands. */
@NullMarked
package dev.sutler.cli.workspace;

import org.jspecify.annotations.NullMarked;
