/** Plans, states and outputs as text for people and as Terraform's JSON for tools. */
@NullMarked
package dev.sutler.terraform.render;

import org.jspecify.annotations.NullMarked;
