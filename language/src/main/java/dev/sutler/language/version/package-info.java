/** Versions of Terraform, modules and providers, and constraints on them. */
@NullMarked
package dev.sutler.language.version;

import org.jspecify.annotations.NullMarked;
