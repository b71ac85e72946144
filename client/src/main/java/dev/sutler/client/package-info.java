/** What another Java service imports to start runs and follow their events. */
@NullMarked
package dev.sutler.client;

import org.jspecify.annotations.NullMarked;
