/** HCL's syntax tree: bodies, blocks, attributes and expressions. */
@NullMarked
package dev.sutler.language.syntax;

import org.jspecify.annotations.NullMarked;
