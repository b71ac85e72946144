package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.google.common.reflect.ClassPath;
import dev.sutler.cli.daemon.CommandDaemon;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Signals;
import dev.sutler.server.Server;
import dev.sutler.server.health.HealthServer;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The launcher's last step of a build: it loads what commands and the worker load as they start, so
 * that the JVM can archive those classes. It needs no Temporal and no network: it does all that can
 * be done without a run, and loads the classes of a run by name.
 */
final class ClassListRecorder {
  private static final String LOOPBACK = "127.0.0.1";
  private static final long LIMIT_SECONDS = 120;
  private static final List<String> COMMANDS =
      List.of(
          "validate",
          "console",
          "output -json",
          "show -json",
          "status",
          "dev status -json",
          "apply -help");
  private static final Pattern CLASSES_OF_A_RUN =
      Pattern.compile(
          "(dev/sutler|io/temporal(?!/api/cloud)|io/cloudevents|com/google/protobuf|com/fasterxml/jackson|org/eclipse/jetty|org/apache/hc)/.*");
  private static final String CONFIGURATION =
      """
      variable "name" {
        default = "example"
      }
      resource "terraform_data" "example" {
        count = 1
        input = "${upper(var.name)}-${count.index}"
        provisioner "local-exec" {
          command = "echo ${self.input}"
        }
      }
      output "ids" {
        value = terraform_data.example[*].id
      }
      """;

  private ClassListRecorder() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] arguments) throws IOException {
    CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(1));
    Path folder = Path.of(arguments[0]);
    Files.writeString(folder.resolve("main.tf"), CONFIGURATION);
    // A gRPC server with no services. Its address keeps commands from starting the local stack.
    InetSocketAddress anyPort = new InetSocketAddress(InetAddresses.forString(LOOPBACK), 0);
    int emptyServer = NettyServerBuilder.forAddress(anyPort).build().start().getPort();
    Map<String, String> environment =
        Map.of(
            Settings.HOME,
            folder.resolve("home").toString(),
            Settings.TEMPORAL_ADDRESS,
            LOOPBACK + ":" + emptyServer,
            "SUTLER_STACK",
            "example");
    Map<String, String> ofWorker = new HashMap<>(environment);
    ofWorker.put(Settings.KAFKA_BOOTSTRAP_SERVERS, LOOPBACK + ":" + emptyServer);
    startWorker(Settings.read(ofWorker));
    for (String command : COMMANDS) {
      Cli.run(invocation(command, folder, environment));
    }
    runInDaemon(folder, environment);
    loadClassesOfARun();
    System.exit(0);
  }

  private static Invocation invocation(
      String command, Path folder, Map<String, String> environment) {
    return new Invocation(
        List.of(command.split(" ", -1)),
        folder,
        environment,
        new ByteArrayInputStream("jsonencode(upper(var.name))".getBytes(UTF_8)),
        System.out,
        System.err,
        /* isTerminal= */ false,
        new Signals(),
        LogPosition.NONE);
  }

  /** Most commands take this way, and do little else in their own process. */
  private static void runInDaemon(Path folder, Map<String, String> environment) throws IOException {
    Home home = Settings.home(environment);
    Files.createDirectories(home.localStack());
    var unused = CommandDaemon.start(home, command -> OptionalInt.of(Cli.run(command)));
    Main.run(invocation("version", folder, environment));
  }

  /** Nothing is closed, as the process soon ends. */
  private static void startWorker(Settings settings) {
    try {
      Server.start(settings, HealthServer.start(settings));
    } catch (StatusRuntimeException e) {
      System.out.println("The worker has come as far as it can without Temporal: " + e.getStatus());
    }
  }

  private static void loadClassesOfARun() throws IOException {
    for (ClassPath.ClassInfo type :
        ClassPath.from(ClassLoader.getSystemClassLoader()).getAllClasses()) {
      if (CLASSES_OF_A_RUN.matcher(type.getResourceName()).matches()) {
        try {
          var unused = type.load();
        } catch (LinkageError e) {
          System.out.println("Left out, as it needs a library that Sutler does without: " + e);
        }
      }
    }
  }
}
