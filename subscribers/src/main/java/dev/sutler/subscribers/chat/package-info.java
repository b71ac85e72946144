/** Tells a Slack or Teams channel what needs a person's attention. */
@NullMarked
package dev.sutler.subscribers.chat;

import org.jspecify.annotations.NullMarked;
