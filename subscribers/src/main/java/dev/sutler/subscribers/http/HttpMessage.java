package dev.sutler.subscribers.http;

import dev.sutler.client.events.Batch;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What is posted.
 *
 * @param records those that it tells of
 * @param headers asked for anew at each try
 */
public record HttpMessage(
    List<Batch.Raw> records, String body, Supplier<Map<String, String>> headers) {}
