/** Hosts that have a POSIX shell. */
@NullMarked
package dev.sutler.provisioner.posix;

import org.jspecify.annotations.NullMarked;
