/** Reads and writes YAML as {@code yamldecode} and {@code yamlencode} do. */
@NullMarked
package dev.sutler.language.function.yaml;

import org.jspecify.annotations.NullMarked;
