package dev.sutler.activities.provider;

/** A resource type with the provider that serves it. */
public record ResourceType(String name, Provider provider, ResourceSchema schema) {}
