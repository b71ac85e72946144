/** The operations of {@code openapi.yaml}. They leave roles and stacks to the services. */
@NullMarked
package dev.sutler.server.api.route;

import org.jspecify.annotations.NullMarked;
