package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.Names;
import dev.sutler.server.local.TestHome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The quickstart from end to end: Temporal, the Kafka broker, a worker process and SSH. */
class QuickstartTest {

  private static final Path EXAMPLE = Path.of("../../examples/quickstart");

  @TempDir Path folder;
  private TestHome home;
  private User user;

  @BeforeEach
  void copyTheExample() throws IOException {
    home = new TestHome(folder);
    user = new User(folder.resolve("quickstart"), home.environment());
    for (String name : List.of("main.tf", "app.conf", "install.sh")) {
      user.write(name, Files.readString(EXAMPLE.resolve(name)));
    }
  }

  @AfterEach
  void stopEverything() {
    user.run("destroy -auto-approve");
    home.close();
  }

  @Test
  void taintsReplacesRetriesAndDestroysAndAnnouncesItAll() throws IOException {
    User.Ended broken = user.run("apply -auto-approve -var broken=true");
    assertThat(broken.status()).isEqualTo(1);
    assertThat(broken.err()).contains("exit code 7", "the disk is full");

    User.Ended replaced = user.run("apply -auto-approve");
    assertThat(replaced.out())
        .contains(
            "is tainted",
            "the package mirror did not answer",
            "installed with: greeting",
            "1 added, 0 changed, 1 destroyed")
        .doesNotContain("keys have changed");
    assertThat(user.folder.resolve("inventory.ini"))
        .content()
        .startsWith("web ansible_host=127.0.0.1");

    assertThat(user.run("destroy -auto-approve").status()).isZero();
    assertThat(user.folder.resolve("inventory.ini")).doesNotExist();

    List<String> records = user.run("events -json").out().lines().toList();
    List<Event> events =
        records.stream()
            .map(line -> EventCodec.decode(line.getBytes(UTF_8)).orElseThrow())
            .toList();
    assertThat(
            events.stream()
                .map(event -> event.type().toString().substring("sutler.".length()))
                .filter(type -> !type.startsWith("step")))
        .containsExactly(
            "run.started",
            "resource.created",
            "resource.tainted",
            "run.failed",
            "run.started",
            "resource.destroyed",
            "resource.created",
            "resource.provisioned",
            "run.completed",
            "run.started",
            "resource.destroyed",
            "run.completed");
    assertThat(events.stream().map(event -> event.origin().sequence()))
        .containsExactlyElementsOf(LongStream.rangeClosed(1, events.size()).boxed().toList());
    try (InputStream text = Names.class.getResourceAsStream("event.schema.json")) {
      var schema =
          SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(text);
      assertThat(records)
          .allSatisfy(line -> assertThat(schema.validate(line, InputFormat.JSON)).isEmpty());
    }
    assertThat(records).noneMatch(line -> line.contains("PRIVATE KEY"));

    assertThat(user.run("dev down").status()).isZero();
    Files.move(home.home().root().resolve("local-stack/kafka"), folder.resolve("lost"));
    assertThat(user.run("events -json").out().lines().distinct())
        .containsExactlyElementsOf(records);
  }
}
