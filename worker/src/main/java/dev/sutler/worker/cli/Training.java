package dev.sutler.worker.cli;

import dev.sutler.worker.local.InMemoryTemporal;
import dev.sutler.worker.server.Server;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.worker.terminal.Interrupts;
import dev.sutler.worker.terminal.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The launcher's last step of a build: it uses the common commands once, with servers inside this
 * process, so that the JVM can archive every class that a command or a worker loads as it starts.
 */
final class Training {
  private static final long LIMIT_SECONDS = 120;
  private static final List<String> COMMANDS =
      List.of(
          "validate",
          "plan -out=saved",
          "show -json saved",
          "apply -auto-approve -var name=first",
          "output -json",
          "show -json",
          "status",
          "taint terraform_data.example[0]",
          "destroy -auto-approve",
          "dev status -json");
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

  private Training() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] arguments) throws IOException {
    CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(1));
    Path folder = Path.of(arguments[0]);
    Files.writeString(folder.resolve("main.tf"), CONFIGURATION);
    InMemoryTemporal temporal = new InMemoryTemporal(0);
    Map<String, String> environment =
        Map.of(
            Settings.HOME,
            folder.resolve("home").toString(),
            Settings.TEMPORAL_ADDRESS,
            temporal.address(),
            "SUTLER_STACK",
            "training",
            "PATH",
            System.getenv().getOrDefault("PATH", ""));
    Settings settings = Settings.read(environment);
    settings.home().create();
    // Neither server is closed: their data is thrown away, and draining them would take time.
    Server.start(settings);
    int status = 0;
    for (String command : COMMANDS) {
      status |=
          Cli.run(
              new Invocation(
                  List.of(command.split(" ", -1)),
                  folder,
                  environment,
                  InputStream.nullInputStream(),
                  System.out,
                  System.err,
                  /* isTerminal= */ false,
                  new Unheard(),
                  Bookmark.NONE));
    }
    System.exit(status);
  }

  private static final class Unheard implements Interrupts {
    @Override
    public void onInterrupt(Runnable handler) {}

    @Override
    public void onTerminate(Runnable handler) {}
  }
}
