package dev.sutler.language.scope;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.eval.Functions;
import java.util.Map;

/** Where an evaluator gets the functions of providers. */
@FunctionalInterface
public interface ProviderFunctions {
  /** The provider's functions by their own names, such as {@code arn_parse}. */
  Map<String, Functions.Callee> of(ProviderSource provider);
}
