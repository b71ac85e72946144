package dev.sutler.activities.advice;

import dev.sutler.activities.advice.shell.SimpleCommand;
import dev.sutler.language.config.ProvisionerConfig;
import java.util.List;

/**
 * A provisioner, with what could be read of its commands.
 *
 * @param whole whether the passages are all that it runs
 */
record WrittenStep(ProvisionerConfig config, List<Passage> passages, boolean whole) {
  boolean isRemote() {
    return config.type().equals("remote-exec");
  }

  boolean isLocal() {
    return config.type().equals("local-exec");
  }

  boolean isHook() {
    return config.when() == ProvisionerConfig.When.DESTROY;
  }

  boolean isRetried() {
    return !config.body().blocksOfType("retry").isEmpty();
  }

  boolean has(String argument) {
    return config.body().attribute(argument).isPresent();
  }

  List<SimpleCommand> commands() {
    return passages.stream().flatMap(passage -> passage.commands().stream()).toList();
  }
}
