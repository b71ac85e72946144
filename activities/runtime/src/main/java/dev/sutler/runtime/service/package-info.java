/**
 * What users can ask of Sutler, whichever way they ask. Arguments and results are plain data, and
 * every method may throw {@link dev.sutler.runtime.service.ServiceException}.
 */
@NullMarked
package dev.sutler.runtime.service;

import org.jspecify.annotations.NullMarked;
