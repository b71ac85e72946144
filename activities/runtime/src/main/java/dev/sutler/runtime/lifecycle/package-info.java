/** What is done to single instances: the provider's calls and the attempts of steps. */
@NullMarked
package dev.sutler.runtime.lifecycle;

import org.jspecify.annotations.NullMarked;
