/** SQL tables of what exists and of its history, made from the events alone. */
@NullMarked
package dev.sutler.subscribers.cmdb;

import org.jspecify.annotations.NullMarked;
