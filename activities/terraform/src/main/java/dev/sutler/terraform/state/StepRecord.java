package dev.sutler.terraform.state;

/**
 * How one creation step ended.
 *
 * @param number its place among the creation steps, from 1
 * @param digest of what it did, by which a repair tells whether it has changed
 */
public record StepRecord(
    int number, String provisioner, String digest, StepOutcome outcome, int attempts) {}
