/** The services for a process that has the store, its key and access to Temporal. */
@NullMarked
package dev.sutler.runtime.service.direct;

import org.jspecify.annotations.NullMarked;
