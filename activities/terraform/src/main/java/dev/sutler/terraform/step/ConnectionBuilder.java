package dev.sutler.terraform.step;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.WinRmConnection;
import dev.sutler.language.value.ValueException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a connection of checked arguments, with Terraform's defaults. */
record ConnectionBuilder(StepArguments arguments) {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  HostConnection build() {
    return ConnectionParameters.WINRM.equals(text(ConnectionParameters.TYPE)) ? winRm() : ssh();
  }

  private HostConnection ssh() {
    SshConnection.Hop target =
        new SshConnection.Hop(
            address(ConnectionParameters.HOST),
            port(ConnectionParameters.PORT, 22),
            arguments.filled(ConnectionParameters.USER).orElse("root"),
            text(ConnectionParameters.PASSWORD),
            text(ConnectionParameters.PRIVATE_KEY),
            text(ConnectionParameters.CERTIFICATE),
            text(ConnectionParameters.HOST_KEY));
    return new SshConnection(
        target,
        bastion(target),
        proxy(),
        agent(),
        "windows".equals(text(ConnectionParameters.TARGET_PLATFORM)),
        timeout(),
        text(ConnectionParameters.SCRIPT_PATH));
  }

  /** A bastion has the target's settings, but for the host key and a certificate of another key. */
  private SshConnection.@Nullable Hop bastion(SshConnection.Hop target) {
    String host = address(ConnectionParameters.BASTION_HOST);
    if (host.isEmpty()) {
      return null;
    }
    String key = text(ConnectionParameters.BASTION_PRIVATE_KEY, target.privateKey());
    return new SshConnection.Hop(
        host,
        port(ConnectionParameters.BASTION_PORT, target.port()),
        arguments.filled(ConnectionParameters.BASTION_USER).orElse(target.user()),
        text(ConnectionParameters.BASTION_PASSWORD, target.password()),
        key,
        text(
            ConnectionParameters.BASTION_CERTIFICATE,
            Objects.equals(key, target.privateKey()) ? target.certificate() : null),
        text(ConnectionParameters.BASTION_HOST_KEY));
  }

  private SshConnection.@Nullable Proxy proxy() {
    String host = address(ConnectionParameters.PROXY_HOST);
    if (host.isEmpty()) {
      return null;
    }
    String scheme = arguments.filled(ConnectionParameters.PROXY_SCHEME).orElse("http");
    boolean socks = scheme.startsWith("socks");
    int usualPort = socks ? 1080 : scheme.equals("https") ? 443 : 80;
    return new SshConnection.Proxy(
        socks ? SshConnection.Proxy.Scheme.SOCKS5 : SshConnection.Proxy.Scheme.HTTP,
        host,
        port(ConnectionParameters.PROXY_PORT, usualPort),
        text(ConnectionParameters.PROXY_USER),
        text(ConnectionParameters.PROXY_PASSWORD));
  }

  private SshConnection.@Nullable Agent agent() {
    Optional<Boolean> wanted = arguments.get(ConnectionParameters.AGENT);
    if (!wanted.orElse(true)) {
      return null;
    }
    return new SshConnection.Agent(
        wanted.isPresent(),
        text(ConnectionParameters.AGENT_IDENTITY),
        arguments.get(ConnectionParameters.AGENT_FORWARDING).orElse(true));
  }

  private HostConnection winRm() {
    boolean https = isOn(ConnectionParameters.HTTPS);
    return new WinRmConnection(
        address(ConnectionParameters.HOST),
        port(ConnectionParameters.PORT, https ? 5986 : 5985),
        arguments.filled(ConnectionParameters.USER).orElse("Administrator"),
        text(ConnectionParameters.PASSWORD),
        https,
        isOn(ConnectionParameters.INSECURE),
        isOn(ConnectionParameters.USE_NTLM),
        text(ConnectionParameters.CACERT),
        timeout(),
        text(ConnectionParameters.SCRIPT_PATH));
  }

  /** Terraform ignores a timeout that it cannot read, and files rely on that. A plan warns. */
  private Duration timeout() {
    try {
      return arguments
          .filled(ConnectionParameters.TIMEOUT)
          .map(Durations::parse)
          .orElse(DEFAULT_TIMEOUT);
    } catch (ValueException e) {
      return DEFAULT_TIMEOUT;
    }
  }

  /** An address that a command printed often ends in a newline. */
  private String address(StepParameter<String> parameter) {
    return arguments.get(parameter).orElse("").strip().replaceFirst("^\\[(.*)]$", "$1");
  }

  private int port(StepParameter<Integer> parameter, int usual) {
    return arguments.get(parameter).filter(port -> port != 0).orElse(usual);
  }

  private boolean isOn(StepParameter<Boolean> parameter) {
    return arguments.get(parameter).orElse(false);
  }

  private @Nullable String text(StepParameter<String> parameter) {
    return text(parameter, null);
  }

  private @Nullable String text(StepParameter<String> parameter, @Nullable String otherwise) {
    return arguments.filled(parameter).orElse(otherwise);
  }
}
