package dev.sutler.terraform.render;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.address.ModuleInstance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sorts resources into {@code root_module} and its {@code child_modules}. */
final class ModuleTree {
  /** A resource's JSON, and where it belongs. */
  record Resource(ModuleInstance module, ObjectNode json) {}

  private final Map<ModuleInstance, ObjectNode> modules = new HashMap<>();

  private ModuleTree() {}

  /** The root module, with only those modules in it that lead to a resource. */
  static ObjectNode of(List<Resource> resources) {
    ModuleTree tree = new ModuleTree();
    resources.forEach(
        resource ->
            tree.module(resource.module()).withArrayProperty("resources").add(resource.json()));
    return tree.module(ModuleInstance.ROOT);
  }

  private ObjectNode module(ModuleInstance address) {
    ObjectNode json = modules.get(address);
    if (json == null) {
      json =
          address.isRoot()
              ? JsonValues.NODES.objectNode()
              : module(address.parent())
                  .withArrayProperty("child_modules")
                  .addObject()
                  .put("address", address.toString());
      modules.put(address, json);
    }
    return json;
  }
}
