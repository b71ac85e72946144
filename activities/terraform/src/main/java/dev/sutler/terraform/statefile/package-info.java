/** Terraform's state file, in its format version 4, read and written. */
@NullMarked
package dev.sutler.terraform.statefile;

import org.jspecify.annotations.NullMarked;
