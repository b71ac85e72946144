package dev.sutler.terraform.plan;

/** How many instances a plan adds, changes and destroys. A replacement counts twice. */
public record ChangeCounts(int added, int changed, int destroyed) {}
