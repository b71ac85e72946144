package dev.sutler.server.settings;

import com.uber.m3.tally.Scope;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Temporal's standard settings, as its own library reads them. */
final class TemporalSettings {
  private static final String PROFILE = "TEMPORAL_PROFILE";
  private static final String CONFIG_FILE = "TEMPORAL_CONFIG_FILE";
  private static final List<String> SWITCHES =
      List.of("TEMPORAL_TLS", "TEMPORAL_TLS_DISABLE_HOST_VERIFICATION");

  private final ClientConfigProfile profile;
  private final Optional<String> address;
  private final String namespace;

  private TemporalSettings(ClientConfigProfile profile) {
    this.profile = profile;
    this.address =
        Optional.ofNullable(profile.getAddress())
            .map(text -> SettingFormats.address(Settings.TEMPORAL_ADDRESS, text));
    this.namespace =
        Optional.ofNullable(profile.getNamespace())
            .map(text -> SettingFormats.name(Settings.TEMPORAL_NAMESPACE, text))
            .orElse("default");
  }

  static TemporalSettings read(SettingVariables variables) {
    Map<String, String> values = variables.startingWith("TEMPORAL_");
    for (String name : SWITCHES) {
      values.computeIfPresent(name, (key, text) -> String.valueOf(SettingFormats.bool(key, text)));
    }
    values.replaceAll(
        (name, text) ->
            name.equals(CONFIG_FILE) || name.matches("TEMPORAL_TLS_.*_PATH")
                ? readable(name, text, variables)
                : text);
    // A default profile, kept for other work, must not take commands away from the local stack.
    boolean wantsProfile = values.containsKey(PROFILE) || values.containsKey(CONFIG_FILE);
    try {
      return new TemporalSettings(
          ClientConfigProfile.load(
              LoadClientConfigProfileOptions.newBuilder()
                  .setEnvOverrides(values)
                  .setDisableFile(!wantsProfile)
                  .build()));
    } catch (IOException | IllegalArgumentException e) {
      throw new SettingsException(
          "%s and %s lead to no profile. Check that the file is valid TOML, and that `temporal config list` shows the profile."
              .formatted(PROFILE, CONFIG_FILE),
          e);
    }
  }

  Optional<String> address() {
    return address;
  }

  String namespace() {
    return namespace;
  }

  WorkflowServiceStubs connect(Scope metrics) {
    return WorkflowServiceStubs.newServiceStubs(
        WorkflowServiceStubsOptions.newBuilder(options())
            .setTarget(address.orElseThrow())
            .setMetricsScope(metrics)
            .build());
  }

  private WorkflowServiceStubsOptions options() {
    try {
      return profile.toWorkflowServiceStubsOptions();
    } catch (RuntimeException e) {
      throw new SettingsException(
          "The TEMPORAL_TLS_ settings cannot be used. Certificates must be PEM, and a client certificate needs its key, as PKCS #8 (`openssl pkcs8 -topk8 -nocrypt` converts one).",
          e);
    }
  }

  private static String readable(String name, String text, SettingVariables variables) {
    Path file = SettingFormats.path(name, text, variables.environment());
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new SettingsException(name + " must be the path of a file that is open to you.");
    }
    return file.toString();
  }
}
