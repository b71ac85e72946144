package dev.sutler.terraform.plan;

import dev.sutler.terraform.state.OutputValue;
import org.jspecify.annotations.Nullable;

/** What happens to one output. A side on which it does not exist is null. */
public record OutputChange(
    String name, ChangeAction action, @Nullable OutputValue before, @Nullable OutputValue after) {}
