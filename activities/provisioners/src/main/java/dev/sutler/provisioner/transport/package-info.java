/** All that the provisioners need of a way to a machine: a shell on it. */
@NullMarked
package dev.sutler.provisioner.transport;

import org.jspecify.annotations.NullMarked;
