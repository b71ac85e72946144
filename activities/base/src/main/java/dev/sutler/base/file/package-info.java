/** Files and folders on the worker's disk. */
@NullMarked
package dev.sutler.base.file;

import org.jspecify.annotations.NullMarked;
