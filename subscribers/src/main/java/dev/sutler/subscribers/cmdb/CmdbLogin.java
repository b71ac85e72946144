package dev.sutler.subscribers.cmdb;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where an instance can be reached. */
record CmdbLogin(String host, @Nullable Integer port, @Nullable String user) {
  /** A name or an IP address, and nothing that ssh would read as an option. */
  private static final Pattern HOST = Pattern.compile("[A-Za-z0-9:_][A-Za-z0-9:_.%-]*");

  /** Other types have addresses too, such as an elastic IP, and are no machines. */
  private static final Pattern MACHINE =
      Pattern.compile(
          ".*_(instance|server|droplet|virtual_machine|vm|vm_qemu)(_v\\d|_request|_from_template)?");

  /** Managed databases and the like are named as machines are, and take no login. */
  private static final Pattern SERVICE =
      Pattern.compile(".*_(db|database|sql|rdb|redis|alloydb|filestore)_.*");

  /** Where providers keep a machine's address, the public ones first. */
  private static final List<String> ADDRESSES =
      List.of(
          "/public_ip",
          "/public_ip_address",
          "/ipv4_address",
          "/network_interface/0/access_config/0/nat_ip",
          "/access_ip_v4",
          "/access_public_ipv4",
          "/main_ip",
          "/ip_address",
          "/default_ip_address",
          "/default_ipv4_address",
          "/private_ip",
          "/private_ip_address",
          "/network_interface/0/network_ip",
          "/ipv6_address",
          "/ipv6_addresses/0");

  /** Where its connection leads, or else where its attributes say that a machine is. */
  static Optional<CmdbLogin> of(CmdbInstance instance) {
    return Optional.ofNullable(instance.host())
        .map(host -> new CmdbLogin(host, instance.port(), instance.user()))
        .or(() -> fromAttributes(instance.type(), instance.attributes()))
        .filter(login -> HOST.matcher(login.host()).matches());
  }

  private static Optional<CmdbLogin> fromAttributes(String type, JsonNode attributes) {
    if (type.equals("sutler_sandbox")) {
      return Optional.of(
          new CmdbLogin(
              attributes.path("host").asText(""),
              attributes.path("port").asInt(),
              attributes.path("user").textValue()));
    }
    return ADDRESSES.stream()
        .map(pointer -> attributes.at(pointer).asText(""))
        .filter(
            host ->
                !host.isEmpty()
                    && MACHINE.matcher(type).matches()
                    && !SERVICE.matcher(type).matches())
        .findFirst()
        .map(host -> new CmdbLogin(host, null, null));
  }
}
