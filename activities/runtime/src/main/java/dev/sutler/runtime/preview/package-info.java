/** What the steps of a plan will run and read, as far as that can be told before they do. */
@NullMarked
package dev.sutler.runtime.preview;

import org.jspecify.annotations.NullMarked;
