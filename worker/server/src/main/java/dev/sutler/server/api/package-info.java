/** The HTTP API's server: TLS, tokens, rates, and the way from a request to its route. */
@NullMarked
package dev.sutler.server.api;

import org.jspecify.annotations.NullMarked;
