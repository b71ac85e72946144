/**
 * What crosses between the workflows and their activities. It is kept in Temporal's history, so it
 * is small, holds no secret, and only ever grows.
 */
@NullMarked
package dev.sutler.workflows.api;

import org.jspecify.annotations.NullMarked;
