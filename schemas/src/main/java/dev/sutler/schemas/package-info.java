/** The requests, results and events that other services see: records and JSON Schemas. */
@NullMarked
package dev.sutler.schemas;

import org.jspecify.annotations.NullMarked;
