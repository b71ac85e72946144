/** What the command line does with the store, beside starting workflows. */
@NullMarked
package dev.sutler.activities.control;

import org.jspecify.annotations.NullMarked;
