package dev.sutler.activities.plan;

/** How many instances a plan adds, changes and destroys. A replacement counts twice. */
public record Counts(int added, int changed, int destroyed) {}
