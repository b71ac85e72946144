/** What every command works with: its flags, its context and its errors. */
@NullMarked
package dev.sutler.cli.command;

import org.jspecify.annotations.NullMarked;
