/** Reaches a host directly, through a proxy or through a bastion. */
@NullMarked
package dev.sutler.provisioner.ssh.tunnel;

import org.jspecify.annotations.NullMarked;
