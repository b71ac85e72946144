package dev.sutler.activities.plan;

import dev.sutler.activities.state.Output;
import org.jspecify.annotations.Nullable;

/** What happens to one output. A side on which it does not exist is null. */
public record OutputChange(
    String name, ChangeAction action, @Nullable Output before, @Nullable Output after) {}
