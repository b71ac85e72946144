/** Talks to the SSH agent. */
@NullMarked
package dev.sutler.provisioner.ssh.agent;

import org.jspecify.annotations.NullMarked;
