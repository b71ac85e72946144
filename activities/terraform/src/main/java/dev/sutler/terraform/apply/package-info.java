/** Carries out a plan one operation at a time, evaluating each thing just before it is used. */
@NullMarked
package dev.sutler.terraform.apply;

import org.jspecify.annotations.NullMarked;
