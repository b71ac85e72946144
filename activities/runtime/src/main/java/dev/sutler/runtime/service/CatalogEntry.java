package dev.sutler.runtime.service;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A configuration that a request may name.
 *
 * @param digest of its files, as a run that applies it records
 * @param variables a JSON Schema of a request's {@code variables}
 * @param secrets a JSON Schema of a request's {@code secrets}, for the sensitive variables
 */
public record CatalogEntry(String name, String digest, JsonNode variables, JsonNode secrets) {}
