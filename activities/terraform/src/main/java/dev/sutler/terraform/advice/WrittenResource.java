package dev.sutler.terraform.advice;

import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.ModuleConfig;
import java.util.List;

/** A resource block and its steps, in the order written. */
record WrittenResource(ModuleConfig module, ResourceConfig config, List<WrittenStep> steps) {
  List<WrittenStep> creationSteps() {
    return steps.stream().filter(step -> !step.isHook()).toList();
  }
}
