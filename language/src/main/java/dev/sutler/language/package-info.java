/** The Terraform language: syntax, values, functions and the configuration model. */
@NullMarked
package dev.sutler.language;

import org.jspecify.annotations.NullMarked;
