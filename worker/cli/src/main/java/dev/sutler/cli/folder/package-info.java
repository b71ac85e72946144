/** The user's folder: its configuration, its stack and its workspace. */
@NullMarked
package dev.sutler.cli.folder;

import org.jspecify.annotations.NullMarked;
