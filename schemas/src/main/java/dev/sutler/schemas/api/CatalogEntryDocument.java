package dev.sutler.schemas.api;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A configuration that an order may name.
 *
 * @param digest of its files, as a run that reads it records
 * @param variables a JSON Schema of a request's {@code variables}
 * @param secrets a JSON Schema of a request's {@code secrets}
 */
public record CatalogEntryDocument(
    String name, String digest, JsonNode variables, JsonNode secrets) {}
