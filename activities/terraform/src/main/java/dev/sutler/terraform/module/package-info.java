/** Fetches the modules whose source is not a local path, into {@code .terraform/modules}. */
@NullMarked
package dev.sutler.terraform.module;

import org.jspecify.annotations.NullMarked;
