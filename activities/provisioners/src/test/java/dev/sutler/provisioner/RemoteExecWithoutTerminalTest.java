package dev.sutler.provisioner;

import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** With {@code pty = false}, which is also how a host that has no terminal to give runs a step. */
class RemoteExecWithoutTerminalTest extends CommandContract {
  @RegisterExtension static final SandboxHost HOST = new SandboxHost();

  @BeforeEach
  void open(@TempDir Path folder) {
    rig = new Rig(folder, folder, Rig.connection(HOST.sandbox));
  }

  @Override
  Path home() {
    return HOST.sandbox.home();
  }

  @Override
  Path visitFolder() {
    return Path.of("/var/tmp/.sutler-" + rig.target.id());
  }

  @Override
  StepAction command(String text, Map<String, String> environment) {
    List<StepContent> script = List.of(new StepContent.Text(text + "\n"));
    return new StepAction.RemoteExec(rig.target.connection(), script, environment, false, false);
  }
}
