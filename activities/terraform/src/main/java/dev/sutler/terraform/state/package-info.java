/** What is known of a stack between runs, in the form in which it is stored. */
@NullMarked
package dev.sutler.terraform.state;

import org.jspecify.annotations.NullMarked;
