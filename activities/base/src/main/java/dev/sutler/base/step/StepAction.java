package dev.sutler.base.step;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step does. Relative local paths are taken from the run's folder. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = StepAction.LocalExec.class, name = "local-exec"),
  @JsonSubTypes.Type(value = StepAction.RemoteExec.class, name = "remote-exec"),
  @JsonSubTypes.Type(value = StepAction.Upload.class, name = "file")
})
public sealed interface StepAction {

  /** The provisioner's name, as a configuration spells it. */
  String provisioner();

  /** The terminal of its commands, {@code unless} included. */
  TerminalMode terminal();

  /** An action that needs a host. */
  sealed interface Remote extends StepAction {
    HostConnection connection();
  }

  /**
   * A command on the worker.
   *
   * @param interpreter the words before the command; empty for {@code /bin/sh -c}
   * @param quiet whether the command itself is kept out of the log
   */
  record LocalExec(
      String command,
      List<String> interpreter,
      @Nullable String workingDirectory,
      Map<String, String> environment,
      boolean quiet)
      implements StepAction {

    @Override
    public String provisioner() {
      return "local-exec";
    }

    @Override
    public TerminalMode terminal() {
      return TerminalMode.NONE;
    }
  }

  /**
   * Scripts on the host: in order, each in its own shell, up to the first that fails.
   *
   * @param pty null unless the configuration sets it
   */
  record RemoteExec(
      HostConnection connection,
      List<StepContent> scripts,
      Map<String, String> environment,
      @Nullable Boolean pty,
      boolean reboot)
      implements Remote {

    @Override
    public String provisioner() {
      return "remote-exec";
    }

    @Override
    public TerminalMode terminal() {
      if (pty == null) {
        return TerminalMode.DETACHED;
      }
      return pty ? TerminalMode.ATTACHED : TerminalMode.NONE;
    }
  }

  /**
   * A file or folder put on the host.
   *
   * @param mode permission bits, in force before the first byte is written
   */
  record Upload(
      HostConnection connection, StepContent source, String destination, @Nullable Integer mode)
      implements Remote {

    @Override
    public String provisioner() {
      return "file";
    }

    @Override
    public TerminalMode terminal() {
      return TerminalMode.DETACHED;
    }
  }
}
