package dev.sutler.terraform.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderConfig;
import dev.sutler.language.block.ProviderMeta;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.scope.ConfigurationEvaluator;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.provider.BlockCalls;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.Providers;
import java.util.Optional;
import java.util.stream.Collectors;

/** Evaluates provider blocks, and hands their values to the providers. */
final class ProviderBlocks {
  private static final Body NOTHING = Parser.parseFile(new SourceFile("(no provider block)", ""));

  private final Configuration configuration;
  private final ProviderWiring wiring;
  private final Providers providers;

  ProviderBlocks(RunInputs inputs) {
    this.configuration = inputs.configuration();
    this.wiring = new ProviderWiring(inputs.configuration());
    this.providers = inputs.providers();
  }

  /** Reports the mistakes in the blocks. An empty one may be completed by the environment. */
  void validate(ConfigurationEvaluator evaluator, Diagnostics diagnostics) {
    wiring
        .blocks()
        .forEach(
            (address, block) -> {
              if (!block.isEmpty()) {
                diagnostics.collect(() -> validate(address, evaluate(address, evaluator)));
              }
            });
  }

  private void validate(ProviderAddress address, Value values) {
    Value bare = values.deepUnmarked();
    calls(address, values)
        .check(() -> providers.unconfigured(address.source()).validateConfiguration(bare));
  }

  /** The configuration's values, which may be unknown in part, sensitive or ephemeral. */
  Value evaluate(ProviderAddress address, ConfigurationEvaluator evaluator) {
    Optional<ProviderConfig> block = wiring.block(address);
    BlockSchema schema =
        providers
            .schema(address.source(), block.map(found -> found.name().range()).orElse(null))
            .configuration();
    try {
      return providers.hide(
          schema.markSensitive(
              schema.decode(
                  block.map(ProviderConfig::body).orElse(NOTHING),
                  (expression, iterators) ->
                      evaluator.in(address).with(iterators).evaluate(expression))));
    } catch (DiagnosticsException e) {
      throw block.isPresent() ? e : unwritten(address, e);
    }
  }

  Provider configure(ProviderAddress address, Value values) {
    try {
      return calls(address, values).ask(() -> providers.configured(address, values));
    } catch (DiagnosticsException e) {
      throw wiring.block(address).isPresent() ? e : unwritten(address, e);
    }
  }

  /** As in Terraform, an object whose block is gone no longer has its module's provider_meta. */
  Provider withMeta(Provider provider, ProviderSource source, BlockAddress block) {
    return configuration
        .module(block.module())
        .filter(module -> module.resources().containsKey(block))
        .flatMap(module -> module.providers().metaFor(source))
        .map(
            meta ->
                provider.withMeta(
                    meta.decode(
                        provider.metaSchema().orElseThrow(() -> takesNoMeta(source, meta)))))
        .orElse(provider);
  }

  private static DiagnosticsException takesNoMeta(ProviderSource source, ProviderMeta meta) {
    return DiagnosticsException.error(
        "provider-meta-unsupported",
        "The provider %s takes no provider_meta".formatted(source.shortName()),
        "Remove the block, or use a version of the provider that has a schema for it.",
        meta.name().range());
  }

  private BlockCalls calls(ProviderAddress address, Value values) {
    return wiring
        .block(address)
        .map(block -> new BlockCalls(providers, block.body(), block.name().range(), values))
        .orElseGet(() -> BlockCalls.about(providers, values));
  }

  private static DiagnosticsException unwritten(
      ProviderAddress address, DiagnosticsException cause) {
    return DiagnosticsException.error(
        "provider-unconfigured",
        "The provider %s cannot be configured".formatted(address.source().shortName()),
        "It has no provider block. Add one, or set its environment variables.\n"
            + cause.diagnostics().stream()
                .map(said -> said.summary() + ": " + said.detail())
                .collect(Collectors.joining("\n")),
        null);
  }
}
