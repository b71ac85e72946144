package dev.sutler.terraform.step;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The arguments of a {@code connection} block. */
final class ConnectionParameters {
  static final String SSH = "ssh";
  static final String WINRM = "winrm";

  static final StepParameter<String> TYPE = oneOf("type", SSH, WINRM);
  static final StepParameter<String> HOST = text("host");
  static final StepParameter<Integer> PORT = port("port");
  static final StepParameter<String> USER = text("user");
  static final StepParameter<String> PASSWORD = text("password");
  static final StepParameter<String> TIMEOUT = text("timeout");
  static final StepParameter<String> SCRIPT_PATH = text("script_path");
  static final StepParameter<String> TARGET_PLATFORM = oneOf("target_platform", "unix", "windows");

  static final StepParameter<String> PRIVATE_KEY = text("private_key");
  static final StepParameter<String> CERTIFICATE = text("certificate");
  static final StepParameter<String> HOST_KEY = text("host_key");
  static final StepParameter<Boolean> AGENT = flag("agent");
  static final StepParameter<String> AGENT_IDENTITY = text("agent_identity");
  static final StepParameter<Boolean> AGENT_FORWARDING = flag("agent_forwarding");

  static final StepParameter<String> BASTION_HOST = text("bastion_host");
  static final StepParameter<Integer> BASTION_PORT = port("bastion_port");
  static final StepParameter<String> BASTION_USER = text("bastion_user");
  static final StepParameter<String> BASTION_PASSWORD = text("bastion_password");
  static final StepParameter<String> BASTION_PRIVATE_KEY = text("bastion_private_key");
  static final StepParameter<String> BASTION_CERTIFICATE = text("bastion_certificate");
  static final StepParameter<String> BASTION_HOST_KEY = text("bastion_host_key");

  static final StepParameter<String> PROXY_SCHEME =
      oneOf("proxy_scheme", "http", "https", "socks5", "socks5h");
  static final StepParameter<String> PROXY_HOST = text("proxy_host");
  static final StepParameter<Integer> PROXY_PORT = port("proxy_port");
  static final StepParameter<String> PROXY_USER = text("proxy_user_name");
  static final StepParameter<String> PROXY_PASSWORD = text("proxy_user_password");

  static final StepParameter<Boolean> HTTPS = flag("https");
  static final StepParameter<Boolean> INSECURE = flag("insecure");
  static final StepParameter<Boolean> USE_NTLM = flag("use_ntlm");
  static final StepParameter<String> CACERT = text("cacert");

  static final List<StepParameter<?>> SSH_ONLY =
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

  static final List<StepParameter<?>> WINRM_ONLY = List.of(HTTPS, INSECURE, USE_NTLM, CACERT);

  static final List<StepParameter<?>> ALL =
      Stream.of(
              List.<StepParameter<?>>of(
                  TYPE, HOST, PORT, USER, PASSWORD, TIMEOUT, SCRIPT_PATH, TARGET_PLATFORM),
              SSH_ONLY,
              WINRM_ONLY)
          .flatMap(List::stream)
          .toList();

  /** What is masked, whether or not the configuration marks it as sensitive. */
  static final List<StepParameter<String>> SECRETS =
      List.of(PASSWORD, PRIVATE_KEY, BASTION_PASSWORD, BASTION_PRIVATE_KEY, PROXY_PASSWORD);

  private static final Set<String> CREDENTIALS =
      Stream.concat(SECRETS.stream(), Stream.of(CERTIFICATE, BASTION_CERTIFICATE, AGENT_IDENTITY))
          .map(StepParameter::name)
          .collect(Collectors.toUnmodifiableSet());

  private ConnectionParameters() {}

  /** Whether the argument proves who is logging in, and so may be rotated or may expire. */
  static boolean isCredential(String name) {
    return CREDENTIALS.contains(name);
  }

  private static StepParameter<String> text(String name) {
    return StepParameter.text("connection." + name);
  }

  private static StepParameter<Boolean> flag(String name) {
    return StepParameter.flag("connection." + name);
  }

  private static StepParameter<Integer> port(String name) {
    return StepParameter.whole("connection." + name, 0, 65535);
  }

  private static StepParameter<String> oneOf(String name, String... words) {
    return text(name)
        .requiring(
            text -> text.isEmpty() || List.of(words).contains(text),
            "it must be \"" + String.join("\" or \"", words) + "\"");
  }
}
