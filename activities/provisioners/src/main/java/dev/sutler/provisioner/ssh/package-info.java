/** Reaches hosts over SSH, sharing one connection among the steps of a run. */
@NullMarked
package dev.sutler.provisioner.ssh;

import org.jspecify.annotations.NullMarked;
