/** Plans, states and outputs as text for people and as Terraform's JSON for tools. */
@NullMarked
package dev.sutler.activities.render;

import org.jspecify.annotations.NullMarked;
