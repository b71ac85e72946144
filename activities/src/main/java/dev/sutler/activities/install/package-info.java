/** Finds, verifies and installs provider plugins where Terraform would, and keeps the lock file. */
@NullMarked
package dev.sutler.activities.install;

import org.jspecify.annotations.NullMarked;
