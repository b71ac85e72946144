package dev.sutler.terraform.scope;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.block.ChangeRules;
import dev.sutler.language.block.ImportBlock;
import dev.sutler.language.block.ProviderName;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.language.config.Transitions;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.provider.NestedObjects;

/** Finds the mistakes in lifecycle arguments, moves and removals that need no values. */
final class LifecycleChecks {
  private LifecycleChecks() {}

  static void check(ValidatedConfiguration validated, Diagnostics diagnostics) {
    diagnostics.collect(() -> new MovedBlocks(validated));
    diagnostics.collect(
        () -> diagnostics.addAll(new RemovedBlocks(validated.inputs().configuration()).warnings()));
    Configuration configuration = validated.inputs().configuration();
    for (ImportBlock block : Transitions.of(configuration).ignoredImports()) {
      diagnostics.warning(
          "import-in-module",
          "Import block without effect",
          "Only the root module imports. Move the block there, and name the module in \"to\".",
          block.range());
    }
    for (ImportBlock block : Transitions.of(configuration).imports()) {
      block
          .provider()
          .ifPresent(
              named -> diagnostics.collect(() -> requireOwnProvider(validated, block, named)));
    }
    for (ResourceBlock block : validated.blocks()) {
      ChangeRules rules = block.config().lifecycle().changeRules();
      rules
          .ignored()
          .forEach(ignored -> require(block, ignored.path(), ignored.range(), diagnostics));
      for (ChangeRules.Trigger trigger : rules.triggers()) {
        validated
            .block(trigger.blockIn(block.address().module().unkeyed()))
            .ifPresent(
                other -> require(other, trigger.path(), trigger.written().range(), diagnostics));
      }
    }
  }

  private static void requireOwnProvider(
      ValidatedConfiguration validated, ImportBlock block, Expression named) {
    ProviderAddress provider =
        new ProviderWiring(validated.inputs().configuration())
            .resolve(ModulePath.ROOT, ProviderName.read(named));
    if (validated
        .block(block.block())
        .filter(own -> !own.type().provider().equals(provider))
        .isPresent()) {
      throw Imports.invalid(
          "%s has another provider configuration, and is imported through that. Make the two agree, or leave this one out."
              .formatted(block.block()),
          named.range());
    }
  }

  private static void require(
      ResourceBlock block, ValuePath path, SourceRange range, Diagnostics diagnostics) {
    Type.ObjectOf type = block.type().schema().block().type();
    if (!ValuePaths.exists(type, path.steps())) {
      String first = NestedObjects.nameOf(path.steps().get(0));
      diagnostics.error(
          "unknown-attribute",
          "No such attribute",
          "A %s has nothing at %s.%s"
              .formatted(
                  block.type().name(),
                  path.toString().replaceFirst("^\\.", ""),
                  type.attributes().containsKey(first)
                      ? " A list takes an index, and the elements of a set cannot be named."
                      : Suggestions.didYouMean(first, type.attributes().keySet())),
          range);
    }
  }
}
