/** The documents of the HTTP API, which {@code openapi.yaml} describes. */
@NullMarked
package dev.sutler.schemas.api;

import org.jspecify.annotations.NullMarked;
