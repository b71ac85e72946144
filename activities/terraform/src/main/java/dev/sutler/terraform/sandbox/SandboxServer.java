package dev.sutler.terraform.sandbox;

import java.io.IOException;
import java.net.BindException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.PublicKey;
import java.time.Duration;
import java.util.List;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.keyprovider.FileKeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.server.forward.DirectTcpipFactory;

/** The process of one sandbox. It ends, with all that it started, when its folder is deleted. */
final class SandboxServer {
  static final String HOST = "127.0.0.1";
  static final String USER = "sandbox";

  private static final Duration WATCH_PAUSE = Duration.ofSeconds(1);
  private static final Duration LOCK_PAUSE = Duration.ofMillis(20);
  private static final int LOCK_TRIES = 50;

  private SandboxServer() {}

  /** Serves the sandbox whose folder is the one argument. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    SandboxFolder folder = new SandboxFolder(Path.of(arguments[0]));
    try (FileChannel lock = FileChannel.open(folder.lock(), StandardOpenOption.WRITE)) {
      if (acquire(lock)) {
        serve(folder);
      }
    }
  }

  /** A worker holds the lock for a moment to see whether it is free; another server, for good. */
  private static boolean acquire(FileChannel lock) throws IOException, InterruptedException {
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
      if (lock.tryLock() != null) {
        return true;
      }
      Thread.sleep(LOCK_PAUSE.toMillis());
    }
    return false;
  }

  private static void serve(SandboxFolder folder) throws IOException, InterruptedException {
    SshServer server = configure(folder);
    try {
      server.start();
    } catch (BindException e) {
      System.err.println(
          "Its port, " + server.getPort() + ", is taken. Free the port, or replace the sandbox.");
      return;
    }
    folder.write(folder.port(), Integer.toString(server.getPort()));
    folder.write(folder.ready(), Long.toString(ProcessHandle.current().pid()));
    while (Files.exists(folder.ready())) {
      Thread.sleep(WATCH_PAUSE.toMillis());
    }
    server.stop(true);
    SandboxProcesses.end(folder, ProcessHandle.current().descendants().toList());
  }

  private static SshServer configure(SandboxFolder folder) throws IOException {
    SshServer server = SshServer.setUpDefaultServer();
    server.setHost(HOST);
    if (Files.exists(folder.port())) {
      server.setPort(Integer.parseInt(Files.readString(folder.port())));
    }
    server.setKeyPairProvider(new FileKeyPairProvider(folder.hostKey()));
    server.setUserAuthFactories(List.of(UserAuthPublicKeyFactory.INSTANCE));
    server.setPublickeyAuthenticator(
        (user, key, session) -> user.equals(USER) && authorized(folder, key));
    server.setChannelFactories(List.of(SandboxChannel.FACTORY, DirectTcpipFactory.INSTANCE));
    server.setCommandFactory((channel, command) -> new SandboxCommand(command, folder.home()));
    CoreModuleProperties.TCP_NODELAY.set(server, true);
    CoreModuleProperties.NIO_WORKERS.set(server, 2);
    return server;
  }

  private static boolean authorized(SandboxFolder folder, PublicKey key) {
    try {
      return Files.readString(folder.authorizedKey()).equals(PublicKeyEntry.toString(key));
    } catch (IOException e) {
      return false;
    }
  }
}
