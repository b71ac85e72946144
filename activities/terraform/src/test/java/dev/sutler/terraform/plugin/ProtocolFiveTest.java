package dev.sutler.terraform.plugin;

import static dev.sutler.terraform.plugin.TestPlugins.NOTHING;
import static dev.sutler.terraform.plugin.TestPlugins.attribute;
import static dev.sutler.terraform.plugin.TestPlugins.binary;
import static dev.sutler.terraform.plugin.TestPlugins.configuration;
import static dev.sutler.terraform.plugin.TestPlugins.create;
import static dev.sutler.terraform.plugin.TestPlugins.delete;
import static dev.sutler.terraform.plugin.TestPlugins.json;
import static dev.sutler.terraform.plugin.TestPlugins.plan;
import static dev.sutler.terraform.plugin.TestPlugins.resource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.NumberRange;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.Provider.Snapshot;
import dev.sutler.terraform.provider.ProviderDiagnostic;
import dev.sutler.terraform.provider.ProviderResponse;
import dev.sutler.terraform.provider.RunningProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtocolFiveTest {
  @TempDir Path folder;

  private RunningProvider start(String name) throws IOException {
    RunningProvider provider =
        new Plugins(folder.resolve("plugins")).start(binary(name), folder, Map.of());
    Value settings = configuration(provider.schema().configuration(), "{}");
    assertThat(provider.validateConfiguration(settings)).isEmpty();
    assertThat(provider.configure(settings)).isEmpty();
    return provider;
  }

  @Test
  void aFileIsMadeInTheWorkingFolderReadReplacedAndDeleted() throws IOException {
    try (RunningProvider local = start("local")) {
      String hello = "{'filename': 'a.txt', 'content': 'hello'}";
      Provider.Applied made = create(local, "local_file", hello);
      assertThat(made.problems()).isEmpty();
      assertThat(folder.resolve("a.txt")).hasContent("hello");

      Snapshot file = made.object();
      assertThat(local.read("local_file", "id", file).orThrow()).contains(file);
      assertThat(plan(local, "local_file", file, hello))
          .isEqualTo(new Provider.Planned(file, List.of(), false));
      assertThat(plan(local, "local_file", file, hello.replace("hello", "bye")).requiresReplace())
          .hasToString("[.content]");

      assertThat(delete(local, "local_file", file).problems()).isEmpty();
      assertThat(local.read("local_file", "id", file).orThrow()).isEmpty();
    }
  }

  @Test
  void valuesLargerThanTheUsualMessageLimitPassBothWays() throws IOException {
    try (RunningProvider local = start("local")) {
      String content = "x".repeat(5 << 20);
      Provider.Applied made =
          create(local, "local_file", "{'filename': 'big', 'content': '" + content + "'}");
      assertThat(attribute(made.object().attributes(), "content").asString()).hasSize(5 << 20);
    }
  }

  @Test
  void aFailedCreateSaysWhyAndLeavesNoObject() throws IOException {
    Files.writeString(folder.resolve("file"), "");
    try (RunningProvider local = start("local")) {
      Provider.Applied made = create(local, "local_file", "{'filename': 'file/a', 'content': ''}");
      assertThat(made.problems())
          .singleElement()
          .extracting(ProviderDiagnostic::diagnostic)
          .asString()
          .contains("not a directory");
      assertThat(made.object().attributes().isNull()).isTrue();
    }
  }

  @Test
  void errorsAndWarningsNameTheirAttributes() throws IOException {
    try (RunningProvider random = start("random")) {
      Value given = resource(random, "random_string", "{'length': 0, 'number': true}");
      assertThat(random.validate("random_string", given))
          .extracting(problem -> problem.diagnostic().severity() + " " + problem.path())
          .contains("ERROR .length", "WARNING .number");
    }
  }

  @Test
  void storedStateIsUpgradedUnlessItIsTooNew() throws IOException {
    try (RunningProvider random = start("random")) {
      Value stored =
          ValueJson.read(json("{'id': 'none', 'result': 'abc', 'length': 3, 'number': false}"));
      assertThat(attribute(random.upgrade("random_string", 1, stored).orThrow(), "numeric"))
          .isEqualTo(Value.of(false));
      assertThat(random.upgrade("random_string", 99, stored).problems())
          .singleElement()
          .matches(problem -> problem.diagnostic().code().equals("state-too-new"));
    }
  }

  @Test
  void anObjectIsImportedByItsId() throws IOException {
    try (RunningProvider random = start("random")) {
      Snapshot found = random.importObject("random_integer", Value.of("15,1,50")).orThrow();
      assertThat(attribute(found.attributes(), "result").asInt()).isEqualTo(15);
      assertThat(random.importObject("random_integer", Value.of("15")).value()).isNull();
    }
  }

  @Test
  void refinedUnknownsReachTheProviderAndStayUnknown() throws IOException {
    try (RunningProvider random = start("random")) {
      Value given =
          Value.object(
              Map.of(
                  "min",
                      Value.unknown(
                          Type.NUMBER,
                          Refinements.NOT_NULL.withRange(new NumberRange(Real.of(1), Real.of(9)))),
                  "max", Value.of(Long.MAX_VALUE),
                  "seed", Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix("a-"))));
      Value planned =
          random
              .plan(new Provider.PlanRequest("random_integer", NOTHING, given, given))
              .orThrow()
              .object()
              .attributes();
      assertThat(attribute(planned, "seed").isKnown()).isFalse();
      assertThat(attribute(planned, "max").asLong()).isEqualTo(Long.MAX_VALUE);
    }
  }

  @Test
  void dataSourcesAndFunctionsAnswer() throws IOException {
    Files.writeString(folder.resolve("a.txt"), "hello");
    try (RunningProvider local = start("local")) {
      BlockSchema block = PluginCalls.named(local.schema().dataSources(), "local_file").block();
      Value given = configuration(block, "{'filename': 'a.txt'}");
      assertThat(local.validateDataSource("local_file", given)).isEmpty();
      assertThat(attribute(local.readDataSource("local_file", given).orThrow(), "content"))
          .isEqualTo(Value.of("hello"));

      assertThat(local.call("direxists", List.of(Value.of("."))).orThrow())
          .isEqualTo(Value.of(true));
      assertThat(local.call("direxists", List.of(Value.of("a.txt"))).problems())
          .singleElement()
          .matches(problem -> problem.isError() && problem.path().toString().equals("[0]"));
    }
  }

  @Test
  void stoppingEndsACallUnderWayWithAnAnswer() throws Exception {
    try (RunningProvider local = start("local")) {
      Value given =
          configuration(
              PluginCalls.named(local.schema().dataSources(), "local_command").block(),
              "{'command': '/bin/sh', 'arguments': ['-c', ': > started; exec /bin/sleep 600']}");
      CompletableFuture<ProviderResponse<Value>> reading =
          CompletableFuture.supplyAsync(() -> local.readDataSource("local_command", given));
      await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("started")));

      local.stop();

      assertThat(reading.get(1, TimeUnit.MINUTES).problems()).anyMatch(ProviderDiagnostic::isError);
    }
  }

  @Test
  void anEphemeralKeyIsOpenedAndClosed() throws IOException {
    try (RunningProvider tls = start("tls")) {
      String type = "tls_private_key";
      Value given =
          configuration(
              PluginCalls.named(tls.schema().ephemerals(), type).block(),
              "{'algorithm': 'ED25519'}");
      assertThat(tls.validateEphemeral(type, given)).isEmpty();
      Provider.Opened key = tls.openEphemeral(type, given).orThrow();
      assertThat(attribute(key.result(), "private_key_pem").asString()).contains("PRIVATE KEY");
      assertThat(key.lease().renewAt()).isEmpty();
      assertThat(tls.closeEphemeral(type, key.lease())).isEmpty();
    }
  }
}
