package dev.sutler.cli.deployment;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sutler.base.testing.Installed;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.DockerImageName;

/** The images of the container tests. Asking for one skips the test where there is no Docker. */
final class Images {
  private Images() {}

  static DockerImageName kafka() {
    return named("SUTLER_TEST_KAFKA_IMAGE", "apache/kafka:4.1.0");
  }

  static DockerImageName sshd() {
    return named("SUTLER_TEST_SSHD_IMAGE", "testcontainers/sshd:1.3.0");
  }

  private static DockerImageName named(String variable, String usual) {
    assumeTrue(DockerClientFactory.instance().isDockerAvailable(), Installed.NO_DOCKER);
    return DockerImageName.parse(System.getenv().getOrDefault(variable, usual))
        .asCompatibleSubstituteFor(DockerImageName.parse(usual).getUnversionedPart());
  }
}
