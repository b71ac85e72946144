/** Throwaway SSH hosts on loopback, for trying provisioners with no cloud account. */
@NullMarked
package dev.sutler.terraform.sandbox;

import org.jspecify.annotations.NullMarked;
