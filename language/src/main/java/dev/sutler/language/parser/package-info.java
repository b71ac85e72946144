/** Turns the text of HCL's native and JSON syntax into a syntax tree. */
@NullMarked
package dev.sutler.language.parser;

import org.jspecify.annotations.NullMarked;
