/** What is known of a stack between runs, in the form in which it is stored. */
@NullMarked
package dev.sutler.activities.state;

import org.jspecify.annotations.NullMarked;
