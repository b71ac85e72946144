/** Where Terraform's backends keep a folder's state. */
@NullMarked
package dev.sutler.terraform.backend;

import org.jspecify.annotations.NullMarked;
