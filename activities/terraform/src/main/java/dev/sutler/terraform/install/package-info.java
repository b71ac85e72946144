/** Finds, verifies and installs provider plugins where Terraform would, and keeps the lock file. */
@NullMarked
package dev.sutler.terraform.install;

import org.jspecify.annotations.NullMarked;
