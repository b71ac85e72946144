/**
 * What a configuration's expressions refer to, the order that follows from it, and their values.
 */
@NullMarked
package dev.sutler.language.scope;

import org.jspecify.annotations.NullMarked;
