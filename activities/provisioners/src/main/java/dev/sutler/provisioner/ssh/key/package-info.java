/** Reads keys and certificates. */
@NullMarked
package dev.sutler.provisioner.ssh.key;

import org.jspecify.annotations.NullMarked;
