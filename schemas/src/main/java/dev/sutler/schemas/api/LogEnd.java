package dev.sutler.schemas.api;

import dev.sutler.schemas.RunStatus;

/** The data of the event {@code end}, with which the log of a run that has ended closes. */
public record LogEnd(RunStatus status) {}
