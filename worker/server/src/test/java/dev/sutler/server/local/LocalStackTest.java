package dev.sutler.server.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes and a real broker. The worker's place is taken by {@link IdleWorker}. */
class LocalStackTest {
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private TestHome user;
  private LocalStackFolder folder;

  @BeforeEach
  void makeHome(@TempDir Path temporary) throws IOException {
    user = new TestHome(temporary);
    folder = new LocalStackFolder(user.home());
  }

  @AfterEach
  void stopStack() {
    user.close();
  }

  @Test
  void comesBackFromAKillOnItsPortsWithItsData() throws Exception {
    LocalStackStatus before = stack().up();
    Map<String, Object> kafka =
        Map.of("bootstrap.servers", before.settings().kafkaBootstrapServers().orElseThrow());
    try (var producer =
        new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>("kept", "before the kill")).get();
    }
    for (LocalService service : LocalService.values()) {
      folder.running(service).orElseThrow().process().stop(Duration.ZERO);
    }

    LocalStackStatus after = stack().up();

    assertThat(after.settings()).usingRecursiveComparison().isEqualTo(before.settings());
    assertThat(after.running())
        .hasSize(3)
        .doesNotContainValue(before.running().get(LocalService.KAFKA));
    try (var consumer =
        new KafkaConsumer<>(kafka, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition("kept", 0)));
      consumer.seekToBeginning(consumer.assignment());
      assertThat(consumer.poll(Duration.ofMinutes(2)))
          .extracting(record -> record.value())
          .containsExactly("before the kill");
    }
    assertThat(stack().down()).isTrue();
    assertThat(stack().status().running()).isEmpty();
  }

  @Test
  void twoStartsAtOnceShareOneStackThatKeepsNeithersSecrets() throws Exception {
    user.environment().put("TF_VAR_password", "first-users-secret");

    CompletableFuture<LocalStackStatus> other = CompletableFuture.supplyAsync(stack()::upForRuns);
    LocalStackStatus status = stack().upForRuns();

    assertThat(other.get().process(LocalService.WORKER))
        .isEqualTo(status.process(LocalService.WORKER));
    assertThat(other.get().process(LocalService.TEMPORAL))
        .isEqualTo(status.process(LocalService.TEMPORAL));
    assertThat(notices).filteredOn(notice -> notice.startsWith("Starting")).hasSize(1);
    assertThat(folder.startOfLog(LocalService.WORKER))
        .contains("TEMPORAL_ADDRESS=" + status.settings().temporalAddress().orElseThrow())
        .doesNotContain("first-users-secret");
  }

  @Test
  void aRunDoesNotWaitForAFrozenKafka() throws Exception {
    long kafka = stack().upForRuns().process(LocalService.KAFKA).orElseThrow().pid();
    assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + kafka).start().waitFor()).isZero();
    try {
      assertThat(stack().upForRuns().process(LocalService.KAFKA).orElseThrow().pid())
          .isEqualTo(kafka);
    } finally {
      ProcessId.of(kafka).stop(Duration.ZERO);
    }
  }

  @Test
  void movesOffAPortThatWasTakenAndTakesTheWorkerAlong() throws IOException {
    LocalStackStatus before = stack().upForRuns();
    int port = folder.ports().orElseThrow().temporal();
    folder.running(LocalService.TEMPORAL).orElseThrow().process().stop(Duration.ZERO);

    try (ServerSocket stranger = new ServerSocket(port, 1, InetAddress.getByName(Ports.HOST))) {
      LocalStackStatus after = stack().upForRuns();

      String address = after.settings().temporalAddress().orElseThrow();
      assertThat(address).doesNotEndWith(":" + stranger.getLocalPort());
      assertThat(notices).anyMatch(text -> text.contains("port " + port) && text.contains(address));
      assertThat(after.process(LocalService.WORKER))
          .isNotEqualTo(before.process(LocalService.WORKER));
      assertThat(folder.startOfLog(LocalService.WORKER)).contains("TEMPORAL_ADDRESS=" + address);
    }
  }

  @Test
  void replacesAnIdleWorkerOfAnotherBuild() {
    LocalStackStatus before = stack().upForRuns();
    StartedProcess worker = folder.running(LocalService.WORKER).orElseThrow();
    folder.save(
        LocalService.WORKER, new StartedProcess(worker.process(), worker.fingerprint() + "-older"));

    LocalStackStatus after = stack().upForRuns();

    assertThat(worker.process().isAlive()).isFalse();
    assertThat(after.process(LocalService.WORKER)).isPresent();
    assertThat(after.process(LocalService.TEMPORAL))
        .isEqualTo(before.process(LocalService.TEMPORAL));
  }

  @Test
  void startsNothingWhenTemporalCannotBeHad() throws IOException {
    Files.delete(user.programs().resolve("temporal"));
    user.environment().put("PATH", user.programs().toString());

    assertThatThrownBy(stack()::upForRuns)
        .isInstanceOf(LocalStackException.class)
        .hasMessageContainingAll("not on PATH", "Install it", "TEMPORAL_ADDRESS");
    assertThat(notices).anyMatch(notice -> notice.contains("answered with the status 404"));
    assertThat(stack().status().running()).isEmpty();
  }

  @Test
  void showsWhyTemporalDidNotStartAndLeavesNothingRunning() throws IOException {
    Path program = user.programs().resolve("temporal");
    Files.deleteIfExists(program);
    Files.write(program, "#!/bin/sh\necho 'the disk is full'\nexit 1\n".getBytes(UTF_8));
    assertThat(program.toFile().setExecutable(true)).isTrue();

    assertThatThrownBy(stack()::upForRuns)
        .isInstanceOf(LocalStackException.class)
        .hasMessageContainingAll("Temporal stopped", "the disk is full", "temporal.log");
    await().until(() -> stack().status().running().isEmpty());
  }

  private LocalStack stack() {
    return new LocalStack(
        user.home(), user.environment(), List.of(IdleWorker.class.getName()), notices::add);
  }
}
