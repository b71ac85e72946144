/** Addresses of modules, resources and their instances, in Terraform's text form and order. */
@NullMarked
package dev.sutler.language.address;

import org.jspecify.annotations.NullMarked;
