/** Runs local-exec on the worker. */
@NullMarked
package dev.sutler.provisioner.local;

import org.jspecify.annotations.NullMarked;
