/**
 * Reaches registries and download servers as the user's settings say, and unpacks what they send.
 */
@NullMarked
package dev.sutler.terraform.registry;

import org.jspecify.annotations.NullMarked;
