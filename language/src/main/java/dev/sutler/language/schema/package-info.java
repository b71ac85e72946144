/** Decodes a body by a provider's schema. */
@NullMarked
package dev.sutler.language.schema;

import org.jspecify.annotations.NullMarked;
