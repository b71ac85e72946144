/** What the workflows ask for: planner, providers, connections, provisioners, store and outbox. */
@NullMarked
package dev.sutler.activities;

import org.jspecify.annotations.NullMarked;
