/** What routes are written with: a call, its reply, problems and limits. */
@NullMarked
package dev.sutler.server.api.http;

import org.jspecify.annotations.NullMarked;
