package dev.sutler.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.sutler.schemas.Approval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
  private final Map<String, String> environment = new HashMap<>();
  @TempDir Path home;

  @Test
  void theEnvironmentOverridesAFileAsWindowsSavesIt() throws IOException {
    environment.put("SUTLER_WORKER_NAME", "two");

    Settings settings =
        read("\uFEFFSUTLER_LOG_FORMAT=\"json\"\r\n\r\n# note\r\nexport SUTLER_WORKER_NAME=one\r\n");

    assertThat(settings.logFormat()).isEqualTo(LogFormat.JSON);
    assertThat(settings.workerName()).isEqualTo("two");
  }

  @Test
  void passesKafkaItsPropertiesAndASecretFromAFile() throws IOException {
    Path secret = Files.writeString(home.resolve("secret"), "a#b=c\n");
    environment.put("SUTLER_KAFKA_SSL_KEY_PASSWORD_FILE", secret.toString());

    assertThat(
            read("SUTLER_KAFKA_SECURITY_PROTOCOL=SSL\nSUTLER_KAFKA_SSL_KEY_PASSWORD=old").kafka())
        .containsExactly(entry("security.protocol", "SSL"), entry("ssl.key.password", "a#b=c"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SUTLER_DATABSE_URL=hunter2|SUTLER_DATABSE_URL is not a setting",
        "TEMPORAL_APIKEY=hunter2|TEMPORAL_APIKEY is not a setting",
        "hunter2|Write NAME=value",
        "TEMPORAL_API_KEY=\"hunter2|TEMPORAL_API_KEY opens a quotation",
        "SUTLER_CATALOG=hunter2|SUTLER_CATALOG is set twice"
      })
  void refusesALineByItsPlaceWithoutRepeatingIt(String line, String cause) {
    assertThatThrownBy(() -> read("SUTLER_CATALOG=/srv\n" + line))
        .hasMessageContaining("settings.env:2: " + cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesAFileThatIsNamedButMissing() {
    environment.put("SUTLER_CONFIG", home.resolve("gone.env").toString());

    assertThatThrownBy(() -> read("")).hasMessageContaining("gone.env cannot be read");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://ada:a+b%40c@db:5432/sutler?sslmode=require",
        "jdbc:postgresql://db:5432/sutler?user=ada&sslmode=require&password=a%2Bb%40c"
      })
  void takesTheCredentialsOutOfADatabaseUrl(String url) throws IOException {
    DatabaseSettings database = read("SUTLER_DATABASE_URL=" + url).database().orElseThrow();

    assertThat(database)
        .isEqualTo(
            new DatabaseSettings(
                "jdbc:postgresql://db:5432/sutler?sslmode=require", "ada", "a+b@c"))
        .hasToString("jdbc:postgresql://db:5432/sutler");
  }

  @Test
  void aMinimumApprovalAppliesToWholeNames() throws IOException {
    MinimumApproval rule =
        read("SUTLER_MINIMUM_APPROVAL=prod.*=always, *=tainted").minimumApproval().get(0);

    assertThat(rule.approval()).isEqualTo(Approval.ALWAYS);
    assertThat(rule.appliesTo("prod.web")).isTrue();
    assertThat(rule.appliesTo("prod-web")).isFalse();
    assertThat(rule.appliesTo("preprod.web")).isFalse();
  }

  @Test
  void stepsGetWhatIsListedAndNoWildcardReachesASetting() throws IOException {
    environment.putAll(Map.of("PATH", "/bin", "TOKEN", "x", "TEMPORAL_API_KEY", "y"));

    assertThat(read("SUTLER_STEP_ENVIRONMENT=AWS_*,*_KEY\nAWS_REGION=north").stepEnvironment())
        .containsExactly(entry("AWS_REGION", "north"), entry("PATH", "/bin"));
  }

  @Test
  void findsTemporalInAProfile() throws IOException {
    Path profiles =
        Files.writeString(
            home.resolve("temporal.toml"),
            "[profile.team]\naddress = \"temporal.example:7233\"\nnamespace = \"infra\"\n");

    Settings settings = read("TEMPORAL_PROFILE=team\nTEMPORAL_CONFIG_FILE=" + profiles);

    assertThat(settings.temporalAddress()).contains("temporal.example:7233");
    assertThat(settings.temporalNamespace()).isEqualTo("infra");
  }

  private Settings read(String text) throws IOException {
    Files.writeString(home.resolve("settings.env"), text);
    environment.put("SUTLER_HOME", home.toString());
    return Settings.read(environment);
  }
}
