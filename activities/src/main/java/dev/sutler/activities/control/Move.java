package dev.sutler.activities.control;

import dev.sutler.language.address.InstanceAddress;

/** An instance's change of address. Its deposed objects go with it. */
public record Move(InstanceAddress from, InstanceAddress to) {}
