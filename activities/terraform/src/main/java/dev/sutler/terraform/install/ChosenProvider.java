package dev.sutler.terraform.install;

/**
 * The build that was chosen for a provider, and verified.
 *
 * @param lock the entry that records it
 * @param inPlace whether {@code .terraform/providers} has it already
 */
record ChosenProvider(LockEntry lock, ProviderBuild build, boolean inPlace) {}
