/** Runs the attempts of local-exec, remote-exec and file steps, each at most once. */
@NullMarked
package dev.sutler.activities.provision;

import org.jspecify.annotations.NullMarked;
