/** The native syntax of HCL: its tree, and the parser that builds it. */
@NullMarked
package dev.sutler.language.syntax;

import org.jspecify.annotations.NullMarked;
