package dev.sutler.activities.state;

/** Where an instance was reached. */
public record Endpoint(String host, int port, String user) {}
