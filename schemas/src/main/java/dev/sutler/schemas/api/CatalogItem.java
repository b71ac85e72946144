package dev.sutler.schemas.api;

/** A catalog entry in a list. */
public record CatalogItem(String name) {}
