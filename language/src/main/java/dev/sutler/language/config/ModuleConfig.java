package dev.sutler.language.config;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.CheckConfig;
import dev.sutler.language.block.ModuleProviders;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What the files of one folder declare, each kind in the order written.
 *
 * @param directory the folder, relative to the root module's, which is "."
 * @param backend the {@code backend} or {@code cloud} block, if there is one
 */
public record ModuleConfig(
    ModulePath path,
    String directory,
    ModuleProviders providers,
    Map<String, VariableConfig> variables,
    Map<String, Attribute> locals,
    Map<String, OutputConfig> outputs,
    Map<BlockAddress, ResourceConfig> resources,
    Map<String, ModuleCall> calls,
    Map<String, CheckConfig> checks,
    Transitions transitions,
    Optional<Block> backend) {
  public ModuleConfig {
    variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
    locals = Collections.unmodifiableMap(new LinkedHashMap<>(locals));
    outputs = Collections.unmodifiableMap(new LinkedHashMap<>(outputs));
    resources = Collections.unmodifiableMap(new LinkedHashMap<>(resources));
    calls = Collections.unmodifiableMap(new LinkedHashMap<>(calls));
    checks = Collections.unmodifiableMap(new LinkedHashMap<>(checks));
  }

  ModuleConfig withCalls(Map<String, ModuleCall> others) {
    return new ModuleConfig(
        path,
        directory,
        providers,
        variables,
        locals,
        outputs,
        resources,
        others,
        checks,
        transitions,
        backend);
  }
}
