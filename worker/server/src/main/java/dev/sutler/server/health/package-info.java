/** What a server tells its operators over HTTP: whether it lives, is ready, and its metrics. */
@NullMarked
package dev.sutler.server.health;

import org.jspecify.annotations.NullMarked;
