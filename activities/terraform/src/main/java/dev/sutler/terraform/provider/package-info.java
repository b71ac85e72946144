/** What makes and removes resource objects: the interface of a provider, and the built-in ones. */
@NullMarked
package dev.sutler.terraform.provider;

import org.jspecify.annotations.NullMarked;
