package dev.sutler.terraform.plan;

import dev.sutler.language.address.InstanceAddress;

/** What {@code sutler import} asks for: the object with this id, at this address. */
public record ImportRequest(InstanceAddress address, String id) {}
