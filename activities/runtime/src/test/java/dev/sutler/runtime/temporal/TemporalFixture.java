package dev.sutler.runtime.temporal;

import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.workflows.SearchKeys;
import dev.sutler.workflows.Workflows;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Adds Temporal's test server, on the real clock since steps are real. */
abstract class TemporalFixture extends RuntimeFixture {
  static final String NAMESPACE = "default";

  TestWorkflowEnvironment temporal;

  @BeforeEach
  void startTemporal() {
    var options =
        TestEnvironmentOptions.newBuilder()
            .setUseTimeskipping(false)
            .setWorkflowClientOptions(Workflows.clientOptions(NAMESPACE));
    SearchKeys.ALL.forEach(
        key ->
            options.registerSearchAttribute(
                key.getName(), IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD));
    temporal = TestWorkflowEnvironment.newInstance(options.build());
  }

  @AfterEach
  void stopTemporal() {
    temporal.close();
  }
}
