/** The commands of whoever runs the servers. */
@NullMarked
package dev.sutler.cli.operator;

import org.jspecify.annotations.NullMarked;
