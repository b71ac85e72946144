package dev.sutler.terraform.rollout;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@code terraform_data} block whose steps say {@code +name0} and {@code -name0}. The creation
 * step of the instance that the variable {@code sick} names fails.
 */
record TestBlock(String name, String arguments, String lifecycle) {
  static final String VARIABLES =
      """
      variable "v" { default = "1" }
      variable "n" { default = 3 }
      variable "sick" { default = "" }
      """;

  /** Semicolons stand for line ends, and {@code $x} for {@code terraform_data.x}. */
  static TestBlock block(String name, String arguments) {
    return new TestBlock(name, arguments, "");
  }

  TestBlock rolling(String settings) {
    return new TestBlock(name, arguments, lifecycle + "rollout {;" + settings + ";};");
  }

  TestBlock createdFirst() {
    return new TestBlock(name, arguments, lifecycle + "create_before_destroy = true;");
  }

  static String configuration(TestBlock... blocks) {
    return VARIABLES + Stream.of(blocks).map(TestBlock::text).collect(Collectors.joining());
  }

  private String text() {
    String key = arguments.startsWith("for_each") ? "${each.key}" : "";
    String id = name + (arguments.startsWith("count") ? "${count.index}" : key);
    return """
        resource "terraform_data" "%1$s" {
          %2$s
          lifecycle {
            %3$s
          }
          provisioner "local-exec" {
            command = "${var.sick == "%4$s" ? "fail" : "+"}%4$s"
          }
          provisioner "local-exec" {
            when    = destroy
            command = "-%4$s"
          }
        }
        """
        .formatted(name, arguments, lifecycle, id)
        .replaceAll("\\$(?=[a-z])", "terraform_data.")
        .replace(';', '\n');
  }
}
