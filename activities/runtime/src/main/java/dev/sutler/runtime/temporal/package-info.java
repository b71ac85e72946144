/** The Temporal worker: activities, their failures, task queues, and runs that lost a workflow. */
@NullMarked
package dev.sutler.runtime.temporal;

import org.jspecify.annotations.NullMarked;
