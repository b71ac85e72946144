package dev.sutler.activities.plan.provisioner;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The arguments of a {@code connection} block. */
final class ConnectionParameters {
  static final String SSH = "ssh";
  static final String WINRM = "winrm";

  static final Parameter<String> TYPE = oneOf("type", SSH, WINRM);
  static final Parameter<String> HOST = text("host");
  static final Parameter<Integer> PORT = port("port");
  static final Parameter<String> USER = text("user");
  static final Parameter<String> PASSWORD = text("password");
  static final Parameter<String> PATIENCE = text("timeout");
  static final Parameter<String> SCRIPT_PATH = text("script_path");
  static final Parameter<String> TARGET_PLATFORM = oneOf("target_platform", "unix", "windows");

  static final Parameter<String> PRIVATE_KEY = text("private_key");
  static final Parameter<String> CERTIFICATE = text("certificate");
  static final Parameter<String> HOST_KEY = text("host_key");
  static final Parameter<Boolean> AGENT = flag("agent");
  static final Parameter<String> AGENT_IDENTITY = text("agent_identity");
  static final Parameter<Boolean> AGENT_FORWARDING = flag("agent_forwarding");

  static final Parameter<String> BASTION_HOST = text("bastion_host");
  static final Parameter<Integer> BASTION_PORT = port("bastion_port");
  static final Parameter<String> BASTION_USER = text("bastion_user");
  static final Parameter<String> BASTION_PASSWORD = text("bastion_password");
  static final Parameter<String> BASTION_PRIVATE_KEY = text("bastion_private_key");
  static final Parameter<String> BASTION_CERTIFICATE = text("bastion_certificate");
  static final Parameter<String> BASTION_HOST_KEY = text("bastion_host_key");

  static final Parameter<String> PROXY_SCHEME =
      oneOf("proxy_scheme", "http", "https", "socks5", "socks5h");
  static final Parameter<String> PROXY_HOST = text("proxy_host");
  static final Parameter<Integer> PROXY_PORT = port("proxy_port");
  static final Parameter<String> PROXY_USER = text("proxy_user_name");
  static final Parameter<String> PROXY_PASSWORD = text("proxy_user_password");

  static final Parameter<Boolean> HTTPS = flag("https");
  static final Parameter<Boolean> INSECURE = flag("insecure");
  static final Parameter<Boolean> USE_NTLM = flag("use_ntlm");
  static final Parameter<String> CACERT = text("cacert");

  static final List<Parameter<?>> SSH_ONLY =
      List.of(
          PRIVATE_KEY,
          CERTIFICATE,
          HOST_KEY,
          AGENT,
          AGENT_IDENTITY,
          AGENT_FORWARDING,
          BASTION_HOST,
          BASTION_PORT,
          BASTION_USER,
          BASTION_PASSWORD,
          BASTION_PRIVATE_KEY,
          BASTION_CERTIFICATE,
          BASTION_HOST_KEY,
          PROXY_SCHEME,
          PROXY_HOST,
          PROXY_PORT,
          PROXY_USER,
          PROXY_PASSWORD);

  static final List<Parameter<?>> WINRM_ONLY = List.of(HTTPS, INSECURE, USE_NTLM, CACERT);

  static final List<Parameter<?>> ALL =
      Stream.of(
              List.<Parameter<?>>of(
                  TYPE, HOST, PORT, USER, PASSWORD, PATIENCE, SCRIPT_PATH, TARGET_PLATFORM),
              SSH_ONLY,
              WINRM_ONLY)
          .flatMap(List::stream)
          .toList();

  /** What is masked, whether or not the configuration marks it as sensitive. */
  static final List<Parameter<String>> SECRETS =
      List.of(PASSWORD, PRIVATE_KEY, BASTION_PASSWORD, BASTION_PRIVATE_KEY, PROXY_PASSWORD);

  private static final Set<String> CREDENTIALS =
      Stream.concat(SECRETS.stream(), Stream.of(CERTIFICATE, BASTION_CERTIFICATE, AGENT_IDENTITY))
          .map(Parameter::name)
          .collect(Collectors.toUnmodifiableSet());

  private ConnectionParameters() {}

  /** Whether the argument proves who is logging in, and so may be rotated or may expire. */
  static boolean isCredential(String name) {
    return CREDENTIALS.contains(name);
  }

  private static Parameter<String> text(String name) {
    return Parameter.text("connection." + name);
  }

  private static Parameter<Boolean> flag(String name) {
    return Parameter.flag("connection." + name);
  }

  private static Parameter<Integer> port(String name) {
    return Parameter.whole("connection." + name, 0, 65535);
  }

  private static Parameter<String> oneOf(String name, String... words) {
    return text(name)
        .requiring(
            text -> text.isEmpty() || List.of(words).contains(text),
            "it must be \"" + String.join("\" or \"", words) + "\"");
  }
}
