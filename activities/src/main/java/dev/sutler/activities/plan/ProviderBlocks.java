package dev.sutler.activities.plan;

import dev.sutler.activities.provider.Inquiry;
import dev.sutler.activities.provider.Provider;
import dev.sutler.activities.provider.Providers;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.config.ProviderConfig;
import dev.sutler.language.config.ProviderWiring;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.scope.ConfigurationEvaluator;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Parser;
import dev.sutler.language.value.Value;
import java.util.Optional;
import java.util.stream.Collectors;

/** Evaluates provider blocks, and hands their values to the providers. */
final class ProviderBlocks {
  private static final Body NOTHING = Parser.parseFile(new SourceFile("(no provider block)", ""));

  private final ProviderWiring wiring;
  private final Providers providers;

  ProviderBlocks(RunInputs inputs) {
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
                diagnostics.collect(
                    () -> {
                      Value values = evaluate(address, evaluator);
                      inquiry(address, values)
                          .check(
                              () ->
                                  providers
                                      .unconfigured(address.source())
                                      .validateConfiguration(values.deepUnmarked()));
                    });
              }
            });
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
      return inquiry(address, values).ask(() -> providers.configured(address, values));
    } catch (DiagnosticsException e) {
      throw wiring.block(address).isPresent() ? e : unwritten(address, e);
    }
  }

  private Inquiry inquiry(ProviderAddress address, Value values) {
    return wiring
        .block(address)
        .map(block -> new Inquiry(providers, block.body(), block.name().range(), values))
        .orElseGet(() -> Inquiry.about(providers, values));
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
