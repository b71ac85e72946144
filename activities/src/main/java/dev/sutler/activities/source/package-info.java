/** Finds what a request names: its configuration, its secrets and its folder. */
@NullMarked
package dev.sutler.activities.source;

import org.jspecify.annotations.NullMarked;
