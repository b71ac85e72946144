package dev.sutler.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunRequestTest {

  private static final ObjectMapper JSON = Json.newMapper();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"stack\": \"a\"}",
        "{\"stack\": \"a\", \"source\": null, \"approval\": null, \"targets\": null}",
        "{\"stack\": \"a\", \"source\": {\"git\": \"https://example.test/r.git\", \"ref\": \"v1\"}}",
        "{\"stack\": \"a\", \"source\": {\"files\": {\"main.tf\": \"\"}}, \"variables\": {}}",
        """
    {"stack": "web-prod", "source": {"catalog": "web"}, "variables": {"replicas": 3, "tags": {"a": [1.5, null]}},
     "secrets": {"db_password": "web-prod-db"}, "approval": "destructive", "repair": true, "targets": ["a.b"],
     "replace": ["a.b[0]"], "correlationId": "order-4711", "actor": "portal"}"""
      })
  void readsWhatTheSchemaAllowsAndWritesItBack(String json) throws IOException {
    RunRequest request = RunRequest.parse(JSON.readTree(json));
    String written = JSON.writeValueAsString(request);

    assertThat(Schemas.violations("request", json)).isEmpty();
    assertThat(Schemas.violations("request", written)).isEmpty();
    assertThat(JSON.readValue(written, RunRequest.class)).isEqualTo(request);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      []                                                      | one JSON object
      {}                                                      | "stack" is required
      {"stack": 7}                                            | "stack" must be a string
      {"stack": "../up"}                                      | "stack" must be 1 to 100 letters
      {"stack": "a", "sauce": {}}                             | "sauce" is not a field
      {"stack": "a", "source": {}}                            | "source" must have exactly one
      {"stack": "a", "source": {"catalog": "a", "git": "b"}}  | "source" must have exactly one
      {"stack": "a", "source": {"catalog": "/etc"}}           | "source.catalog" must be 1 to 100
      {"stack": "a", "source": {"catalog": "a", "ref": "b"}}  | "source.ref" is not a field
      {"stack": "a", "source": {"files": {"a": 1}}}           | "source.files" must be an object of strings
      {"stack": "a", "secrets": {"p": "../key"}}              | "secrets.p" must be 1 to 100
      {"stack": "a", "approval": "sometimes"}                 | "approval" must be one of
      {"stack": "a", "repair": "true"}                        | "repair" must be true or false
      {"stack": "a", "targets": "a.b"}                        | "targets" must be an array
      """)
  void namesTheFieldThatTheSchemaRefuses(String json, String complaint) {
    assertThat(Schemas.violations("request", json)).isNotEmpty();
    assertThatThrownBy(() -> RunRequest.parse(JSON.readTree(json)))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void reportsEveryMistakeTogetherAndNoValue() {
    assertThatThrownBy(
            () -> RunRequest.parse(JSON.readTree("{\"stack\": 7, \"password\": \"hunter2\"}")))
        .hasMessageContainingAll("\"stack\"", "\"password\"")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void keepsEveryDigitOfANumber() throws IOException {
    RunRequest request =
        JSON.readValue(
            "{\"stack\": \"a\", \"variables\": {\"n\": 0.12345678901234567890123}}",
            RunRequest.class);

    assertThat(request.variables().get("n").decimalValue())
        .isEqualByComparingTo("0.12345678901234567890123");
  }
}
