package dev.sutler.terraform.advice;

import dev.sutler.language.syntax.Expression;
import dev.sutler.terraform.advice.shell.SimpleCommand;
import java.util.Set;

/** Tells the resources that boot a cloud image, and the commands that install packages on one. */
final class CloudMachines {
  private static final Set<String> TYPES =
      Set.of(
          "alicloud_instance",
          "aws_instance",
          "aws_lightsail_instance",
          "aws_spot_instance_request",
          "azurerm_linux_virtual_machine",
          "azurerm_virtual_machine",
          "digitalocean_droplet",
          "exoscale_compute_instance",
          "google_compute_instance",
          "hcloud_server",
          "ibm_is_instance",
          "linode_instance",
          "oci_core_instance",
          "openstack_compute_instance_v2",
          "scaleway_instance_server",
          "upcloud_server",
          "vultr_instance",
          "yandex_compute_instance");
  private static final Set<String> MANAGERS =
      Set.of("apt", "apt-get", "aptitude", "yum", "dnf", "zypper", "snap", "amazon-linux-extras");

  private CloudMachines() {}

  static boolean isOne(WrittenResource resource) {
    return TYPES.contains(resource.config().address().type());
  }

  /** Whether the step's host is taken from a cloud machine's attributes. */
  static boolean isHostOf(WrittenResource resource, WrittenStep step) {
    return step.config()
        .connectionOver(resource.config().connection())
        .flatMap(connection -> connection.expression("host"))
        .filter(
            host ->
                CommandText.of(host, resource.module()).holes().values().stream()
                    .anyMatch(CloudMachines::mentionsOne))
        .isPresent();
  }

  static boolean installsPackages(SimpleCommand command) {
    return (MANAGERS.contains(command.program()) && command.operands().contains("install"))
        || (command.program().equals("apk") && command.operands().contains("add"));
  }

  private static boolean mentionsOne(Expression expression) {
    return expression instanceof Expression.Variable root
        ? TYPES.contains(root.name())
        : expression.children().stream().anyMatch(CloudMachines::mentionsOne);
  }
}
