package dev.sutler.cli.command;

import static java.util.Objects.requireNonNull;

import dev.sutler.cli.progress.JsonMessages;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.StateService;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.server.ServiceOpener;
import dev.sutler.server.local.LocalStack;
import dev.sutler.server.remote.RemoteServices;
import dev.sutler.server.settings.RemoteSettings;
import dev.sutler.server.settings.Settings;
import dev.sutler.server.settings.SutlerVersion;
import dev.sutler.terraform.state.State;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a running command works with. It opens the services when they are first used. */
public final class CommandContext implements AutoCloseable {
  /** Has the local stack's worker also run the commands of its owner. */
  public static final String DAEMON_FLAG = "-host-commands";

  private static final String MAIN_CLASS = "dev.sutler.cli.Main";
  private static final int LARGEST_FILE_BYTES = 256 << 20;

  private final Invocation invocation;
  private final Path folder;
  private final Terminal terminal;
  private final @Nullable JsonMessages messages;

  private final ServiceOpener opener;
  private final OutageWait outages;
  private volatile @Nullable Settings settings;
  private volatile @Nullable Settings servers;
  private volatile @Nullable Caller caller;
  private @Nullable Services services;

  public CommandContext(
      Invocation invocation,
      Path folder,
      Terminal terminal,
      @Nullable JsonMessages messages,
      ServiceOpener opener) {
    this.opener = opener;
    this.invocation = invocation;
    this.folder = folder;
    this.terminal = terminal;
    this.messages = messages;

    this.outages = new OutageWait(terminal);
  }

  public Invocation invocation() {
    return invocation;
  }

  /** The configuration's folder, which {@code -chdir} may have named. */
  public Path folder() {
    return folder;
  }

  public Terminal terminal() {
    return terminal;
  }

  /** Takes all that goes to standard output, if a run is shown with {@code -json}. */
  public @Nullable JsonMessages messages() {
    return messages;
  }

  /** The user's variables without their token, which no step, provider or other program gets. */
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(invocation.environment());
    variables.remove(RemoteSettings.TOKEN);
    variables.remove(RemoteSettings.TOKEN_FILE);
    return variables;
  }

  /** Where the command was given, before any {@code -chdir}, as the user's shell names it. */
  public Path callerFolder() {
    Path named = Path.of(environment().getOrDefault("PWD", "")).normalize();
    return named.isAbsolute() && FunctionContext.isSameFolder(named, invocation.folder())
        ? named
        : invocation.folder();
  }

  public Settings settings() {
    Settings known = settings;
    if (known == null) {
      known = Settings.read(invocation.environment());
      settings = known;
    }
    return known;
  }

  /** Whether the services are those of the worker that SUTLER_URL names. */
  public boolean isRemote() {
    return RemoteSettings.areGiven(settings());
  }

  /** Who the services take the user for. */
  public Caller caller() {
    if (!isRemote()) {
      return new Caller.KeyHolder(userName());
    }
    services();
    return requireNonNull(caller);
  }

  /** Where Terraform keeps what it knows of the folder. */
  public Path dataFolder() {
    String named = environment().getOrDefault("TF_DATA_DIR", "");
    return folder.resolve(named.isEmpty() ? ".terraform" : named);
  }

  /** Who the user is, for the record. */
  public String actor() {
    return requireNonNull(caller().name());
  }

  private String userName() {
    return environment().getOrDefault("USER", System.getProperty("user.name"));
  }

  /** The run that an earlier try at this command was about, if it has been queued. */
  public Optional<RunRecord> earlierRun() {
    return invocation.logPosition().earlier().flatMap(place -> runs().find(place.runId()));
  }

  /** Notes which run the command is about, before that can be started. */
  public void beginWith(String runId) {
    invocation
        .logPosition()
        .move(new LogPosition.Place(runId, LogPosition.Place.NOTHING_SHOWN), () -> {});
  }

  public RunService runs() {
    return services().runs();
  }

  public StateService states() {
    return services().states();
  }

  /** The state, with no sensitive value for a caller who may not see the raw state. */
  public State visibleState(WorkspaceId workspace) {
    return caller().has(Role.ADMIN) ? states().read(workspace) : states().readMasked(workspace);
  }

  public synchronized Services services() {
    if (services == null) {
      services = isRemote() ? openRemote() : openDirect();
    }
    return services;
  }

  /** The first call changes nothing, and shows that the address, version and token are right. */
  private Services openRemote() {
    Services opened =
        RemoteServices.open(
            RemoteSettings.read(settings(), invocation.environment()),
            SutlerVersion.current(),
            outages);
    try {
      caller = new Caller.TokenHolder(opened.tokens().own().orElseThrow());
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
    outages.workerHasAnswered();
    return opened;
  }

  private Services openDirect() {
    Settings settings = settings();
    if (settings.variable(RemoteSettings.TOKEN).isPresent()) {
      if (settings.temporalAddress().isEmpty() && !Files.exists(settings.home().storeFile())) {
        // A first run here would take the team's stack for empty, and make everything again.
        throw new CommandException(
            "SUTLER_TOKEN is set, but SUTLER_URL is not. Set it to your worker's API, or unset SUTLER_TOKEN to use a local stack.");
      }
      terminal.notice("SUTLER_TOKEN is ignored, as SUTLER_URL is not set.");
    }
    return opener.open(settings, userName(), () -> requireNonNull(servers));
  }

  /** From now on, a call to a worker that is away fails at once. */
  public void stopWaitingForTheWorker() {
    outages.giveUp();
  }

  /**
   * Finds the servers, and starts the local stack if it is needed and down. It comes before a run
   * is started, answered or cancelled; nothing else needs a server.
   */
  public Settings startServers() {
    if (isRemote()) {
      return settings();
    }
    // Whatever stopped the worker under an earlier try may have been meant to.
    boolean resumed = invocation.logPosition().earlier().isPresent();
    Settings found =
        resumed || ServerLocator.fullDisk(this).isPresent()
            ? ServerLocator.asTheyAre(this)
            : ServerLocator.forRuns(this);
    servers = found;
    return found;
  }

  @Override
  public synchronized void close() {
    if (services != null) {
      services.close();
    }
  }

  /** Reads a file that the user named, relative to the folder. */
  public byte[] read(String what, String name) {
    Path file = folder.resolve(name);
    try (InputStream content = Files.newInputStream(file)) {
      return readAll(content, what + " " + file);
    } catch (NoSuchFileException e) {
      throw new CommandException("The %s %s does not exist.".formatted(what, file), e);
    } catch (IOException e) {
      throw new CommandException(
          "The %s %s cannot be read. Check that it is a file, and open to you."
              .formatted(what, file),
          e);
    }
  }

  /** Opens a file from {@code plan -out} that the user named. */
  public SavedPlan readPlan(String name) {
    return runs().openPlanFile(name, read("plan file", name));
  }

  /** Reads the standard input to its end. */
  public byte[] readInput() {
    try {
      return readAll(invocation.in(), "standard input");
    } catch (IOException e) {
      throw new CommandException("The standard input cannot be read. Name a file instead.", e);
    }
  }

  private static byte[] readAll(InputStream content, String what) throws IOException {
    byte[] bytes = content.readNBytes(LARGEST_FILE_BYTES + 1);
    if (bytes.length > LARGEST_FILE_BYTES) {
      throw new CommandException("The %s is larger than 256 MiB.".formatted(what));
    }
    return bytes;
  }

  public LocalStack localStack() {
    return new LocalStack(
        settings().home(),
        environment(),
        List.of(MAIN_CLASS, "worker", DAEMON_FLAG),
        terminal::notice);
  }
}
