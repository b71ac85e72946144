package dev.sutler.terraform.backend;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which arguments of one of Terraform's backends say where the state is.
 *
 * @param required those without which it is nowhere; none for a backend that Sutler does not know
 * @param variables for an argument that is left out, the environment variables that stand in
 */
record BackendType(
    List<String> required,
    List<String> optional,
    Map<String, String> defaults,
    Map<String, List<String>> variables) {

  private static final BackendType HCP =
      of("organization", "workspaces")
          .withDefault("hostname", "app.terraform.io")
          .from("hostname", "TF_CLOUD_HOSTNAME")
          .from("organization", "TF_CLOUD_ORGANIZATION")
          .from("workspaces.project", "TF_CLOUD_PROJECT");

  static BackendType named(String type) {
    return switch (type) {
      case BackendLocation.SUTLER -> of("stack");
      case "local" -> of().withDefault("path", "terraform.tfstate").with("workspace_dir");
      case "s3" ->
          of("bucket", "key")
              .withDefault("workspace_key_prefix", "env:")
              .with("endpoint")
              .from("endpoint", "AWS_ENDPOINT_URL_S3", "AWS_S3_ENDPOINT", "AWS_ENDPOINT_URL");
      case "gcs" -> of("bucket").with("prefix");
      case "azurerm" -> of("storage_account_name", "container_name", "key");
      case "http" -> of("address").from("address", "TF_HTTP_ADDRESS");
      case "consul" -> of("path").with("address", "datacenter").from("address", "CONSUL_HTTP_ADDR");
      case "pg" ->
          of().with("conn_str", "table_name", "host", "database")
              .withDefault("schema_name", "terraform_remote_state")
              .from("conn_str", "PG_CONN_STR")
              .from("schema_name", "PG_SCHEMA_NAME")
              .from("host", "PGHOST")
              .from("database", "PGDATABASE");
      case "kubernetes" ->
          of("secret_suffix")
              .with("host", "config_context")
              .withDefault("namespace", "default")
              .from("namespace", "KUBE_NAMESPACE")
              .from("host", "KUBE_HOST")
              .from("config_context", "KUBE_CTX");
      case "oss", "cos" -> of("bucket").with("prefix").withDefault("key", "terraform.tfstate");
      case "oci" ->
          of("namespace", "bucket")
              .with("region", "workspace_key_prefix")
              .withDefault("key", "terraform.tfstate");
      case "remote", "cloud" -> HCP;
      default -> of();
    };
  }

  boolean locatesBy(String argument) {
    if (required.isEmpty() && optional.isEmpty()) {
      return !BackendArguments.isCredential(argument);
    }
    return required.contains(outermost(argument)) || optional.contains(argument);
  }

  boolean isCompleteWith(Set<String> arguments) {
    return !arguments.isEmpty()
        && arguments.stream().map(BackendType::outermost).toList().containsAll(required);
  }

  /** The values of the arguments that are left out. */
  Map<String, String> fallbacks(Map<String, String> environment) {
    Map<String, String> values = new TreeMap<>(defaults);
    variables.forEach(
        (argument, names) ->
            names.stream()
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .ifPresent(value -> values.put(argument, value)));
    return values;
  }

  private static String outermost(String argument) {
    return argument.split("\\.", 2)[0];
  }

  private static BackendType of(String... required) {
    return new BackendType(List.of(required), List.of(), Map.of(), Map.of());
  }

  private BackendType with(String... arguments) {
    List<String> more = new ArrayList<>(optional);
    more.addAll(List.of(arguments));
    return new BackendType(required, more, defaults, variables);
  }

  private BackendType withDefault(String argument, String value) {
    Map<String, String> more = new TreeMap<>(defaults);
    more.put(argument, value);
    return new BackendType(required, optional, more, variables).with(argument);
  }

  private BackendType from(String argument, String... names) {
    Map<String, List<String>> more = new TreeMap<>(variables);
    more.put(argument, List.of(names));
    return new BackendType(required, optional, defaults, more);
  }
}
