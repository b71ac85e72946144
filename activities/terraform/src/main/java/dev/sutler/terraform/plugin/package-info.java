/** Runs Terraform's provider plugins and speaks protocols 5 and 6 to them. */
@NullMarked
package dev.sutler.terraform.plugin;

import org.jspecify.annotations.NullMarked;
