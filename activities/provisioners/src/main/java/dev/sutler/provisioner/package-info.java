/** Runs one evaluated step on one host, or on the worker. */
@NullMarked
package dev.sutler.provisioner;

import org.jspecify.annotations.NullMarked;
