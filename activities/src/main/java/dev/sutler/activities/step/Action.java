package dev.sutler.activities.step;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step does. Relative local paths are taken from the run's folder. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Action.LocalExec.class, name = "local-exec"),
  @JsonSubTypes.Type(value = Action.RemoteExec.class, name = "remote-exec"),
  @JsonSubTypes.Type(value = Action.Upload.class, name = "file")
})
public sealed interface Action {

  /** The provisioner's name, as a configuration spells it. */
  String provisioner();

  /** An action that needs a host. */
  sealed interface Remote extends Action {
    Connection connection();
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
      implements Action {

    @Override
    public String provisioner() {
      return "local-exec";
    }
  }

  /** Scripts on the host: in order, each in its own shell, up to the first that fails. */
  record RemoteExec(
      Connection connection,
      List<Content> scripts,
      Map<String, String> environment,
      boolean pty,
      boolean reboot)
      implements Remote {

    @Override
    public String provisioner() {
      return "remote-exec";
    }
  }

  /**
   * A file or folder put on the host.
   *
   * @param mode permission bits, in force before the first byte is written
   */
  record Upload(Connection connection, Content source, String destination, @Nullable Integer mode)
      implements Remote {

    @Override
    public String provisioner() {
      return "file";
    }
  }
}
