/** The database, entered one transaction at a time. */
@NullMarked
package dev.sutler.store;

import org.jspecify.annotations.NullMarked;
