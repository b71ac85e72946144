package dev.sutler.terraform.state;

/**
 * Where an instance was reached or, if no step has reached it, where its connection leads.
 *
 * @param user empty if it may not be told
 */
public record HostEndpoint(String host, int port, String user) {}
