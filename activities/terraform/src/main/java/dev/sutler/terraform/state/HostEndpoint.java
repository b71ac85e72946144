package dev.sutler.terraform.state;

/** Where an instance was reached. */
public record HostEndpoint(String host, int port, String user) {}
