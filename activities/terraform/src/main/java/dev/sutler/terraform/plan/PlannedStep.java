package dev.sutler.terraform.plan;

/**
 * A step or a destroy hook that will run.
 *
 * @param number its place among the instance's creation steps, or among its hooks, from 1
 * @param label a few words of its source text, which hold no evaluated value
 * @param attempts as far as the plan can tell; the evaluated step has the last word
 */
public record PlannedStep(int number, String provisioner, String label, int attempts) {}
