package dev.sutler.server.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.server.settings.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ports that a local stack keeps. */
class PortsTest {
  @Test
  void aStackFromBeforeTheApiKeepsItsPortsAndGetsOneMore(@TempDir Path root) throws IOException {
    Home home = new Home(root).create();
    LocalStackFolder folder = new LocalStackFolder(home);
    Files.writeString(home.localStack().resolve("ports"), "21001 21002 21003 21004\n");
    assertThat(folder.ports().orElseThrow().apiAddress()).isEmpty();

    Ports ports = folder.ports().orElseThrow().withApi();
    folder.save(ports);

    assertThat(ports.api()).isPositive();
    assertThat(folder.ports().map(Ports::withApi))
        .hasValue(new Ports(21001, 21002, 21003, 21004, ports.api()));
  }
}
