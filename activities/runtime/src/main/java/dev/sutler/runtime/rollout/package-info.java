/** What the store is told and tells of rollouts under way: their batches, failures and stops. */
@NullMarked
package dev.sutler.runtime.rollout;

import org.jspecify.annotations.NullMarked;
