package dev.sutler.cli.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

class OpenSshContainerTest {
  private static final String BOOT =
      """
      mkdir -p /root/.ssh /run/sshd && cd /root/.ssh &&
      ssh-keygen -q -t ed25519 -N '' -f host && ssh-keygen -q -t ed25519 -N '' -f user &&
      cp user.pub authorized_keys &&
      exec /usr/sbin/sshd -D -e -f /dev/null -h /root/.ssh/host -o 'Subsystem=sftp internal-sftp'
      """;
  private static final String CONFIGURATION =
      """
      variable "key" {
        sensitive = true
      }
      resource "terraform_data" "vm" {
        connection {
          host        = "%s"
          port        = %d
          user        = "root"
          private_key = var.key
          host_key    = "%s"
        }
        provisioner "file" {
          content     = "hello"
          destination = "/root/greeting"
        }
        provisioner "remote-exec" {
          inline = ["cat /root/greeting >>/root/made", "echo made it"]
        }
        provisioner "remote-exec" {
          when   = destroy
          inline = ["echo ', goodbye' >>/root/made"]
        }
      }
      """;

  @Test
  void provisionsAHostOnceAndTakesLeaveOfIt(@TempDir Path folder) throws Exception {
    try (GenericContainer<?> host = new GenericContainer<>(Images.sshd());
        Deployment deployment = new Deployment(folder)) {
      host.withCreateContainerCmdModifier(
              command -> command.withEntrypoint("sh", "-c").withCmd(BOOT))
          .withExposedPorts(22)
          .waitingFor(Wait.forLogMessage("(?s).*Server listening.*", 1))
          .withStartupTimeout(Deployment.LIMIT)
          .start();
      deployment.startWorkerWithApi();
      deployment.becomeLaptop(deployment.token("ann -roles=admin"));
      deployment.environment.put("TF_VAR_key", read(host, ".ssh/user"));
      deployment.configure(
          CONFIGURATION.formatted(
              host.getHost(), host.getMappedPort(22), read(host, ".ssh/host.pub").strip()));

      assertThat(deployment.run(0, "apply -auto-approve")).contains("(remote-exec): made it");
      assertThat(read(host, "made")).isEqualTo("hello");

      deployment.run(0, "destroy -auto-approve");
      assertThat(read(host, "made")).isEqualTo("hello, goodbye\n");
    }
  }

  private static String read(GenericContainer<?> host, String file) throws Exception {
    return host.execInContainer("cat", "/root/" + file).getStdout();
  }
}
