package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.ProviderLostException;
import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** The provider plugins of one worker or command. Thread-safe. */
public final class Plugins {
  /** Enough for a plugin that is a script to find its interpreter. */
  private static final Map<String, String> BARE = Map.of("PATH", "/usr/local/bin:/usr/bin:/bin");

  private final Path folder;
  private final CatalogueCache catalogues;
  private final ProcessNotes notes;

  /** Keeps schemas and notes of running processes in a folder that other processes may share. */
  public Plugins(Path folder) {
    this.folder = folder;
    this.catalogues = new CatalogueCache(folder.resolve("schemas"));
    this.notes = new ProcessNotes(folder.resolve("running"));
  }

  /**
   * What the binary offers. Only the first question about a binary starts it.
   *
   * @throws DiagnosticsException if it does not run as a plugin
   */
  public ProviderSchema schema(PluginBinary binary) {
    Supplier<Catalogue> ask =
        () -> {
          try (Connection connection = connect(binary, Files.createDirectories(folder), BARE)) {
            return describe(connection);
          } catch (IOException e) {
            throw failure(binary, e);
          }
        };
    return catalogue(binary, ask).schema();
  }

  /**
   * Starts a process, not yet configured, which the caller closes.
   *
   * @param environment all of the process's variables; none is inherited
   * @throws DiagnosticsException if the binary does not run as a plugin
   */
  public RunningProvider start(
      PluginBinary binary, Path workingFolder, Map<String, String> environment) {
    Connection connection = connect(binary, workingFolder, environment);
    try {
      AtomicBoolean asked = new AtomicBoolean();
      Catalogue catalogue =
          catalogue(
              binary,
              () -> {
                asked.set(true);
                return describe(connection);
              });
      return new PluginProvider(
          connection, asked.get() || catalogue.worksUnasked() ? catalogue : describe(connection));
    } catch (RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /**
   * Ends the plugins whose parent is dead, and leaves those of living processes alone. This also
   * happens whenever a plugin is started.
   */
  public void reapOrphans() {
    notes.reapOrphans();
  }

  private Catalogue catalogue(PluginBinary binary, Supplier<Catalogue> ask) {
    try {
      return catalogues.get(binary.executable(), ask);
    } catch (IOException e) {
      throw failure(binary, e);
    }
  }

  private Connection connect(
      PluginBinary binary, Path workingFolder, Map<String, String> environment) {
    reapOrphans();
    try {
      PluginProcess process =
          PluginProcess.start(binary.executable(), workingFolder, environment, notes);
      try {
        return new Connection(binary.source(), process, process.handshake());
      } catch (IOException | RuntimeException e) {
        process.end(false);
        throw e;
      }
    } catch (IOException e) {
      throw failure(binary, e);
    }
  }

  private static Catalogue describe(Connection connection) {
    try {
      return Exchange.answer(
              connection,
              exchange ->
                  new Catalogue(
                      connection.protocol(),
                      exchange.call(Rpc.SCHEMA, new Request()),
                      identitySchemas(exchange)))
          .orThrow();
    } catch (ProviderLostException e) {
      throw new DiagnosticsException(e.diagnostic(null));
    }
  }

  /** Plugins built before 2025 lack the call. */
  private static Message identitySchemas(Exchange exchange) {
    try {
      return exchange.call(Rpc.IDENTITY_SCHEMAS, new Request());
    } catch (Refused e) {
      return Message.EMPTY;
    }
  }

  private static DiagnosticsException failure(PluginBinary binary, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason += " does not exist.";
    } else if (cause instanceof AccessDeniedException) {
      reason = "this user may not use " + reason + ".";
    }
    return DiagnosticsException.error(
        "provider-start",
        "The provider could not be started",
        "%s, at %s, does not run: %s".formatted(binary.source(), binary.executable(), reason),
        null);
  }
}
