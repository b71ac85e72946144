package dev.sutler.terraform.step;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.value.ValueException;
import java.util.List;
import java.util.Set;

/** Says what a connection block asks for in vain. Terraform passes over these in silence. */
record ConnectionChecks(StepArguments arguments, Diagnostics diagnostics) {

  void check() {
    checkTimeout();

    checkProxy();
    if (arguments.isPending(ConnectionParameters.TYPE)) {
      return;
    }
    String type = arguments.filled(ConnectionParameters.TYPE).orElse(ConnectionParameters.SSH);
    if (type.equals(ConnectionParameters.SSH)) {
      warnOfUnused(
          ConnectionParameters.WINRM_ONLY,
          "It is for type = \"winrm\", and this is SSH. Remove it, or change the type.");
    } else {
      warnOfUnused(
          ConnectionParameters.SSH_ONLY,
          "It is for SSH, and this is type = \"winrm\". Remove it, or change the type.");
      if (!arguments.isPending(ConnectionParameters.HTTPS)
          && !has(ConnectionParameters.HTTPS, true)) {
        warnOfUnused(
            List.of(ConnectionParameters.CACERT, ConnectionParameters.INSECURE),
            "It is for TLS, which is off. Remove it, or set https = true.");
      }
    }
  }

  private <T> boolean has(StepParameter<T> parameter, T value) {
    return arguments.get(parameter).filter(value::equals).isPresent();
  }

  /** Reports the argument, which is set, if the host is known to run Windows. */
  void refuseOnWindows(StepParameter<?> parameter, String why) {
    if (has(ConnectionParameters.TYPE, ConnectionParameters.WINRM)
        || has(ConnectionParameters.TARGET_PLATFORM, "windows")) {
      diagnostics.error(
          "invalid-argument",
          "\"" + parameter.shortName() + "\" is not supported on Windows hosts",
          why,
          arguments.rangeOf(parameter));
    }
  }

  private void checkTimeout() {
    try {
      arguments.filled(ConnectionParameters.TIMEOUT).ifPresent(Durations::parse);
    } catch (ValueException e) {
      diagnostics.warning(
          "connection-timeout",
          "The connection's timeout has no effect",
          "For \"timeout\", " + e.getMessage() + ". As in Terraform, the default of 5m applies.",
          arguments.rangeOf(ConnectionParameters.TIMEOUT));
    }
  }

  private void checkProxy() {
    if (arguments.get(ConnectionParameters.PROXY_SCHEME).filter("https"::equals).isPresent()) {
      diagnostics.warning(
          "connection-argument",
          "The proxy is spoken to without TLS",
          "As in Terraform, \"https\" means the same as \"http\": the proxy's password is sent in the clear. Write \"http\".",
          arguments.rangeOf(ConnectionParameters.PROXY_SCHEME));
    }
  }

  /** What is switched off or left empty asks for nothing. */
  private void warnOfUnused(List<StepParameter<?>> parameters, String why) {
    for (StepParameter<?> parameter : parameters) {
      if (arguments
          .get(parameter)
          .filter(value -> !Set.of(false, "", 0).contains(value))
          .isPresent()) {
        diagnostics.warning(
            "connection-argument",
            "\"" + parameter.shortName() + "\" has no effect",
            why,
            arguments.rangeOf(parameter));
      }
    }
  }
}
