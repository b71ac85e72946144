/** Finds what a request names: its configuration, its secrets and its folder. */
@NullMarked
package dev.sutler.runtime.source;

import org.jspecify.annotations.NullMarked;
