/** The commands that read a configuration and start no run. */
@NullMarked
package dev.sutler.cli.config;

import org.jspecify.annotations.NullMarked;
