package dev.sutler.terraform.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitLoginTest {
  private static final String REFS = "1".repeat(40) + "\trefs/heads/main\n";

  @ParameterizedTest
  @CsvSource({"short-token, ''", "o'neil, from-helper"})
  void aShortNameLogsInAndIsNoArgument(String name, String password, @TempDir Path home)
      throws IOException {
    Files.writeString(
        home.resolve(".gitconfig"), "[credential]\nhelper = \"!echo password=from-helper; :\"\n");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server
        .createContext(
            "/",
            exchange -> {
              boolean refs = exchange.getRequestURI().getPath().endsWith("/info/refs");
              byte[] body = (refs ? REFS : "ref: refs/heads/main\n").getBytes(UTF_8);
              exchange.sendResponseHeaders(200, body.length);
              exchange.getResponseBody().write(body);
              exchange.close();
            })
        .setAuthenticator(
            new BasicAuthenticator("git") {
              @Override
              public boolean checkCredentials(String user, String given) {
                return user.equals(name) && given.equals(password);
              }
            });
    server.start();
    try {
      Git git =
          new Git(
              Map.of("PATH", System.getenv("PATH"), "HOME", home.toString()),
              "http://%s@127.0.0.1:%d/module.git".formatted(name, server.getAddress().getPort()));

      assertThat(git.url()).doesNotContain(name);
      assertThat(git.run(Files.createDirectory(home.resolve("work")), "ls-remote", git.url()))
          .contains("refs/heads/main");
    } finally {
      server.stop(0);
    }
  }
}
