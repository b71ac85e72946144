/** Runs an attempt through shells on its host, whatever kind of host and connection that is. */
@NullMarked
package dev.sutler.provisioner.host;

import org.jspecify.annotations.NullMarked;
