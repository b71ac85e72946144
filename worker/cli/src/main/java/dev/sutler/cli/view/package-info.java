/** Shows a run: as plain lines, above a live table, or as JSON. */
@NullMarked
package dev.sutler.cli.view;

import org.jspecify.annotations.NullMarked;
