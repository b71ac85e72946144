package dev.sutler.runtime.service;

import dev.sutler.language.address.InstanceAddress;

/** An instance's change of address. Its deposed objects go with it. */
public record InstanceMove(InstanceAddress from, InstanceAddress to) {}
