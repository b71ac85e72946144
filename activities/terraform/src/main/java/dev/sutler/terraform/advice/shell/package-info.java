/** Reads POSIX shell text far enough to tell which commands it runs, and under what conditions. */
@NullMarked
package dev.sutler.terraform.advice.shell;

import org.jspecify.annotations.NullMarked;
