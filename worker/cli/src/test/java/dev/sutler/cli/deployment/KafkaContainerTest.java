package dev.sutler.cli.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.kafka.KafkaContainer;

class KafkaContainerTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required ";

  @Test
  void relaysEventsToABrokerThatWantsAPassword(@TempDir Path folder) throws Exception {
    try (KafkaContainer kafka = withSasl();
        Deployment deployment = new Deployment(folder)) {
      kafka.start();
      Path login = folder.resolve("login");
      Files.writeString(login, LOGIN + "username=\"sutler\" password=\"hunter2\";");
      deployment.environment.put("SUTLER_KAFKA_BOOTSTRAP_SERVERS", kafka.getBootstrapServers());
      deployment.environment.put("SUTLER_KAFKA_SECURITY_PROTOCOL", "SASL_PLAINTEXT");
      deployment.environment.put("SUTLER_KAFKA_SASL_MECHANISM", "PLAIN");
      deployment.environment.put("SUTLER_KAFKA_SASL_JAAS_CONFIG_FILE", login.toString());
      deployment.startWorker();
      deployment.configure("resource \"terraform_data\" \"vm\" {}\n");

      deployment.run(0, "apply -auto-approve");

      deployment.awaitAnswer("/metrics", "sutler_events_undelivered 0.0");
      deployment.awaitAnswer("/health/ready", "\"status\":\"up\"");
      assertThat(deployment.run(0, "events"))
          .containsSubsequence("run.started", "terraform_data.vm", "run.completed");

      Files.writeString(login, LOGIN + "username=\"sutler\" password=\"hunter3\";");
      assertThat(deployment.run(1, "events"))
          .contains("Authentication failed", "SUTLER_KAFKA_")
          .doesNotContain("hunter");
      assertThat(deployment.workerLog()).doesNotContain("hunter");
    }
  }

  private static KafkaContainer withSasl() {
    return new KafkaContainer(Images.kafka())
        .withEnv(
            "KAFKA_LISTENER_SECURITY_PROTOCOL_MAP",
            "PLAINTEXT:SASL_PLAINTEXT,BROKER:PLAINTEXT,CONTROLLER:PLAINTEXT")
        .withEnv("KAFKA_SASL_ENABLED_MECHANISMS", "PLAIN")
        .withEnv(
            "KAFKA_LISTENER_NAME_PLAINTEXT_PLAIN_SASL_JAAS_CONFIG",
            LOGIN + "user_sutler=\"hunter2\";")
        .withStartupTimeout(Deployment.LIMIT);
  }
}
